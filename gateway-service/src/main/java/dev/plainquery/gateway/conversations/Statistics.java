package dev.plainquery.gateway.conversations;

import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A conversation in figures. */
record Statistics(
        String sessionId,
        int totalMessages,
        int userMessages,
        int aiMessages,
        int tokenEstimate,
        int maxExchangesLimit,
        Map<String, Long> intentBreakdown,
        MemoryUsage memoryUsage) {

    record MemoryUsage(int currentExchanges, int maxExchanges, double utilizationPercent) {}

    static Statistics of(Session session, int mostExchanges) {
        int exchanges = session.entries().size();
        Map<String, Long> intents = session.turns().stream()
                .collect(Collectors.groupingBy(
                        turn -> turn.intent().name().toLowerCase(Locale.ROOT), TreeMap::new, Collectors.counting()));
        double percent = Math.round(1000.0 * exchanges / mostExchanges) / 10.0;
        return new Statistics(
                session.id(),
                2 * exchanges,
                exchanges,
                exchanges,
                History.tokensIn(session),
                mostExchanges,
                intents,
                new MemoryUsage(exchanges, mostExchanges, percent));
    }
}
