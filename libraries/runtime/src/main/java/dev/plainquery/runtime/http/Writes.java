package dev.plainquery.runtime.http;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Writes a reply piece by piece, at the pace of its reader. */
public final class Writes {
    private static final Duration LONGEST_STALL = Duration.ofSeconds(60);
    private static final int PIECE_BYTES = 256 * 1024;

    private Writes() {}

    /** Returns once the bytes have left, and throws when the client has gone or has stopped reading. */
    public static void send(HttpServerResponse response, byte[] bytes, int length) throws IOException {
        try {
            for (int start = 0; start < length; start += PIECE_BYTES) {
                int size = Math.min(PIECE_BYTES, length - start);
                response.write(Buffer.buffer(size).appendBytes(bytes, start, size))
                        .toCompletionStage()
                        .toCompletableFuture()
                        .get(LONGEST_STALL.toSeconds(), TimeUnit.SECONDS);
            }
        } catch (InterruptedException interruption) {
            Thread.currentThread().interrupt();
            throw new IOException(interruption);
        } catch (ExecutionException | TimeoutException failure) {
            throw new IOException("The client is not reading", failure);
        }
    }
}
