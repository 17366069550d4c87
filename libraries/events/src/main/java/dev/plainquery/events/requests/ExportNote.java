package dev.plainquery.events.requests;

import dev.plainquery.events.ExecutionSucceeded;
import dev.plainquery.events.query.Status;
import java.time.Instant;

/** To the learning service, at {@code /exports}, for the audit trail: once as an export begins, and once as it ends. */
public record ExportNote(String id, Instant startedAt, ExecutionSucceeded answer, Status status) {
    public ExportNote ended(boolean whole) {
        return new ExportNote(id, startedAt, answer, whole ? Status.SUCCESS : Status.FAILED);
    }
}
