package dev.plainquery.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.testing.Api;
import dev.plainquery.testing.RunningProduct;
import dev.plainquery.testing.ScriptedModel;
import dev.plainquery.testing.TestServers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Measures routing through the running product. Its chat model never names an intent, so every message goes where it
 * would with no model, and the calls that a real model would have cost are counted.
 *
 * <p>Arguments: the corpora folder; optionally {@code --all}, for every question in place of every fifth.
 */
public final class IntentRouting {

    private final Api api;
    private final ScriptedModel model;
    private final Path corpora;

    private record Routed(String message, String expected, String intent, boolean local) {
        boolean isRight() {
            return intent.equals(expected);
        }
    }

    private IntentRouting(Api api, ScriptedModel model, Path corpora) {
        this.api = api;
        this.model = model;
        this.corpora = corpora;
    }

    public static void main(String... arguments) throws IOException {
        try (ScriptedModel model = new ScriptedModel();
                RunningProduct product = RunningProduct.standalone(model.settings())) {
            model.script("SELECT 1");
            IntentRouting benchmark = new IntentRouting(product.api(), model, Path.of(arguments[0]));
            List<Routed> questions = benchmark.routeQuestions(List.of(arguments).contains("--all") ? 1 : 5);
            report("Stand-alone questions", questions);
            questions.stream().filter(routed -> !routed.isRight()).forEach(System.out::println);
            // Their misses are never listed, so that nobody tunes on them.
            List<Routed> heldOut = benchmark.routeHeldOutMessages();
            report("Held-out messages", heldOut);
            heldOut.stream()
                    .collect(Collectors.groupingBy(Routed::expected, TreeMap::new, Collectors.toList()))
                    .forEach((intent, routed) -> report("  " + intent, routed));
        }
        System.exit(0);
    }

    private List<Routed> routeQuestions(int every) {
        List<Routed> routed = new ArrayList<>();
        for (Suite suite : Suite.in(corpora, "defog", "spider")) {
            Map<String, String> connections = new HashMap<>();
            List<JsonNode> questions = suite.questions();
            for (int index = 0; index < questions.size(); index += every) {
                JsonNode entry = questions.get(index);
                String connection =
                        connections.computeIfAbsent(entry.path("database").asText(), name -> connect(suite, name));
                routed.add(route(connection, entry.path("question").asText(), "sql_query"));
            }
        }
        return routed;
    }

    private List<Routed> routeHeldOutMessages() {
        String connection = connect(new Suite(corpora.resolve("chinook")), "chinook");
        return DataFiles.pairs(IntentRouting.class, "held-out-messages.txt").entrySet().stream()
                .map(labelled -> route(connection, labelled.getKey(), labelled.getValue()))
                .toList();
    }

    /** Without the suite's descriptions, as a new user would connect. */
    private String connect(Suite suite, String database) {
        return api.connect(TestServers.newDatabase(suite.script(database)).connectRequest());
    }

    private Routed route(String connection, String message, String expected) {
        model.scriptChat("I cannot tell.");
        String intent = api.post("/database/query", Map.of("connection", connection, "question", message))
                .text("/intent");
        boolean judged = model.chatPrompts().stream().anyMatch(prompt -> prompt.contains("Message to sort:"));
        return new Routed(message, expected, intent, !judged);
    }

    private static void report(String title, List<Routed> routed) {
        long right = routed.stream().filter(Routed::isRight).count();
        long local = routed.stream().filter(one -> one.isRight() && one.local()).count();
        System.out.printf(
                Locale.ROOT,
                "%s: %d of %d routed rightly (%.1f%%), %d with no model call (%.1f%%)%n",
                title,
                right,
                routed.size(),
                100.0 * right / routed.size(),
                local,
                100.0 * local / routed.size());
    }
}
