package dev.plainquery.sqlgen.embeddings;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * A model's files at a model hub, and the folder that keeps them.
 *
 * @param checksums SHA-256 by file, since native code reads what is fetched
 */
record HubModel(URI address, Path folder, Map<String, String> checksums) {
    private static final Duration LONGEST_DOWNLOAD = Duration.ofMinutes(10);

    static HubModel miniLm(URI hub, Path cache) {
        return new HubModel(
                URI.create(hub + "/Xenova/all-MiniLM-L6-v2/resolve/751bff37182d3f1213fa05d7196b954e230abad9/"),
                cache.resolve("all-MiniLM-L6-v2"),
                Map.of(
                        "vocab.txt", "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3",
                        "onnx/model_quantized.onnx",
                                "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1"));
    }

    boolean isFetched() {
        return checksums.keySet().stream().map(folder::resolve).allMatch(Files::exists);
    }

    /** Fetches what is missing, and returns the folder. */
    Path fetch()
            throws IOException, InterruptedException, ExecutionException, TimeoutException, NoSuchAlgorithmException {
        for (Map.Entry<String, String> file : checksums.entrySet()) {
            Path target = folder.resolve(file.getKey());
            if (!Files.exists(target)) {
                byte[] content = download(address.resolve(file.getKey()));
                if (!HexFormat.of()
                        .formatHex(MessageDigest.getInstance("SHA-256").digest(content))
                        .equals(file.getValue())) {
                    throw new IOException("The hub did not send the expected " + file.getKey());
                }
                // Another process may be reading the folder, and must not see half a file.
                Path partial = Files.createTempFile(Files.createDirectories(target.getParent()), "fetching", null);
                Files.move(Files.write(partial, content), target, StandardCopyOption.ATOMIC_MOVE);
            }
        }
        return folder;
    }

    private static byte[] download(URI file) throws InterruptedException, ExecutionException, TimeoutException {
        HttpClient client = HttpClient.newBuilder()
                .followRedirects(HttpClient.Redirect.NORMAL)
                .connectTimeout(Duration.ofSeconds(10))
                .build();
        try {
            return client.sendAsync(HttpRequest.newBuilder(file).build(), HttpResponse.BodyHandlers.ofByteArray())
                    .get(LONGEST_DOWNLOAD.toSeconds(), TimeUnit.SECONDS)
                    .body();
        } finally {
            client.shutdownNow();
        }
    }
}
