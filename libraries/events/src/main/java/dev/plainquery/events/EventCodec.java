package dev.plainquery.events;

import dev.plainquery.events.json.Json;
import org.jspecify.annotations.Nullable;

/** Events as versioned JSON. */
public final class EventCodec {
    private static final int VERSION = 1;

    private record Envelope(int version, @Nullable Event event) {}

    private EventCodec() {}

    public static String encode(Event event) {
        return Json.write(new Envelope(VERSION, event));
    }

    /** Throws for text that is not an event of a version this release reads. */
    public static Event decode(@Nullable String text) {
        if (text == null) {
            throw new IllegalArgumentException("The record is empty");
        }
        Envelope envelope = Json.read(text, Envelope.class);
        if (envelope.version() != VERSION || envelope.event() == null) {
            throw new IllegalArgumentException("Not an event of version " + VERSION);
        }
        return envelope.event();
    }
}
