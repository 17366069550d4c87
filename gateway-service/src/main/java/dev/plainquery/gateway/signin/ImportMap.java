package dev.plainquery.gateway.signin;

import dev.plainquery.catalog.words.DataFiles;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;

/** The console's one inline script. Browsers take an import map from no file, so the policy allows it by its hash. */
final class ImportMap {
    private static final String START = "<script type=\"importmap\">";

    private ImportMap() {}

    static String hashSource() {
        // A browser hashes the text after it has turned each line ending into a line feed.
        String page = DataFiles.text(ImportMap.class, "/META-INF/resources/index.html")
                .replace("\r\n", "\n");
        int start = page.indexOf(START) + START.length();
        byte[] map = page.substring(start, page.indexOf("</script>", start)).getBytes(StandardCharsets.UTF_8);
        try {
            return "'sha256-"
                    + Base64.getEncoder()
                            .encodeToString(MessageDigest.getInstance("SHA-256").digest(map)) + "'";
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256.", e);
        }
    }
}
