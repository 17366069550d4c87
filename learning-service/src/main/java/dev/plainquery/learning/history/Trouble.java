package dev.plainquery.learning.history;

import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.query.Status;
import java.util.Locale;
import java.util.Optional;

/** Why a curator should look at a question. */
enum Trouble {
    WRONG,
    DECLINED,
    FAILED;

    /** An outage or a limit is no fault of the question, and nothing that a curator could teach would help. */
    static Optional<Trouble> of(HistoryEntry entry) {
        if (entry.question().isBlank()) {
            return Optional.empty();
        }
        if (entry.status() == Status.NEEDS_CLARIFICATION) {
            return Optional.of(DECLINED);
        }
        boolean unsolved =
                entry.errorCode() == ErrorCode.ATTEMPTS_EXHAUSTED || entry.errorCode() == ErrorCode.INVALID_SQL;
        return unsolved ? Optional.of(FAILED) : Optional.empty();
    }

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
