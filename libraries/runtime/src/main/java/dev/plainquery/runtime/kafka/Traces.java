package dev.plainquery.runtime.kafka;

import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.api.trace.propagation.W3CTraceContextPropagator;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import io.opentelemetry.context.propagation.TextMapGetter;
import jakarta.inject.Singleton;
import java.nio.charset.StandardCharsets;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/** Carries a question's trace from service to service, in the headers of its records. */
@Singleton
final class Traces implements TextMapGetter<Headers> {
    private static final W3CTraceContextPropagator FORMAT = W3CTraceContextPropagator.getInstance();

    private final Tracer tracer;

    Traces(OpenTelemetry telemetry) {
        tracer = telemetry.getTracer("plainquery");
    }

    static void passOn(Headers headers) {
        FORMAT.inject(
                Context.current(),
                headers,
                (carrier, name, value) -> headers.add(name, value.getBytes(StandardCharsets.UTF_8)));
    }

    void continueFrom(ConsumerRecord<?, ?> record, Runnable work) {
        Context sender = FORMAT.extract(Context.root(), record.headers(), this);
        if (sender.equals(Context.root())) {
            work.run();
            return;
        }
        Span span = tracer.spanBuilder(record.topic() + " process")
                .setSpanKind(SpanKind.CONSUMER)
                .setParent(sender)
                .startSpan();
        try (Scope current = span.makeCurrent()) {
            work.run();
        } finally {
            span.end();
        }
    }

    @Override
    public Iterable<String> keys(Headers headers) {
        return FORMAT.fields();
    }

    @Override
    public @Nullable String get(@Nullable Headers headers, String name) {
        Header header = headers == null ? null : headers.lastHeader(name);
        return header == null || header.value() == null ? null : new String(header.value(), StandardCharsets.UTF_8);
    }
}
