package dev.plainquery.executor.export;

import dev.plainquery.events.json.Json;
import dev.plainquery.events.query.Warning;
import dev.plainquery.events.requests.Export;
import dev.plainquery.runtime.http.Writes;
import io.vertx.core.http.HttpServerResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The body of a file reply. Its headers are set with the first bytes, so until then another reply can take its place. */
final class Download extends OutputStream {
    /** Proxies refuse long headers. */
    private static final int LONGEST_HEADER = 3500;

    private final HttpServerResponse response;
    private final Export.Format format;
    private List<Warning> warnings = List.of();

    Download(HttpServerResponse response, Export.Format format) {
        this.response = response;
        this.format = format;
    }

    void carry(List<Warning> carried) {
        warnings = carried;
    }

    @Override
    public void write(int single) throws IOException {
        write(new byte[] {(byte) single}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        if (!response.headWritten()) {
            setHeaders();
        }
        Writes.send(response, offset == 0 ? bytes : Arrays.copyOfRange(bytes, offset, offset + length), length);
    }

    private void setHeaders() {
        String type =
                switch (format) {
                    case CSV -> "text/csv; charset=utf-8";
                    case XLSX -> "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
                };
        // A CSV file has no place for warnings among its rows, so its name at least says that there are some.
        String name = (warnings.isEmpty() ? "result." : "result-with-warnings.")
                + format.name().toLowerCase(Locale.ROOT);
        response.setChunked(true)
                .putHeader("Content-Type", type)
                .putHeader("Content-Disposition", "attachment; filename=\"" + name + "\"");
        if (!warnings.isEmpty()) {
            String whole = encoded(warnings);
            response.putHeader(
                    "Plainquery-Warnings",
                    whole.length() <= LONGEST_HEADER
                            ? whole
                            : encoded(warnings.stream()
                                    .map(warning -> new Warning(warning.code(), "See the answer."))
                                    .distinct()
                                    .toList()));
        }
    }

    private static String encoded(List<Warning> warnings) {
        return URLEncoder.encode(Json.write(warnings), StandardCharsets.UTF_8).replace("+", "%20");
    }
}
