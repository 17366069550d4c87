package dev.plainquery.runtime.http;

import io.netty.handler.codec.http2.Http2Error;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.http.HttpVersion;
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

    /**
     * Ends a reply such that no client can take it for whole. A plain reset is not enough: over HTTP/1 it only schedules
     * the close, and the last chunk that the framework writes when the endpoint returns would get there first.
     */
    public static void breakOff(HttpServerRequest request) {
        if (request.version() == HttpVersion.HTTP_2) {
            request.response().reset(Http2Error.INTERNAL_ERROR.code());
        } else {
            request.connection()
                    .close()
                    .otherwiseEmpty()
                    .toCompletionStage()
                    .toCompletableFuture()
                    .completeOnTimeout(null, LONGEST_STALL.toSeconds(), TimeUnit.SECONDS)
                    .join();
        }
    }
}
