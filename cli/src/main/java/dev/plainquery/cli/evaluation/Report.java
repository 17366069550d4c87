package dev.plainquery.cli.evaluation;

import dev.plainquery.cli.evaluation.Outcome.Verdict;
import dev.plainquery.cli.server.Grid;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A run's figures, by category and in all. */
record Report(List<Outcome> outcomes) {

    private static final List<String> COLUMNS = List.of(
            "category",
            "questions",
            "right",
            "wrong",
            "declined",
            "unscored",
            "model_calls",
            "prompt_tokens",
            "completion_tokens",
            "median_ms");

    Grid byCategory() {
        List<List<Object>> rows = new ArrayList<>();
        outcomes.stream()
                .collect(Collectors.groupingBy(Outcome::category, TreeMap::new, Collectors.toList()))
                .forEach((category, own) -> rows.add(new Report(own).row(category)));
        rows.add(row("all"));
        return Grid.of(COLUMNS, rows);
    }

    String summary() {
        String writers = outcomes.stream()
                .filter(outcome -> outcome.verdict() == Verdict.RIGHT || outcome.verdict() == Verdict.WRONG)
                .collect(Collectors.groupingBy(Outcome::writtenBy, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .map(writer -> writer.getKey() + " " + writer.getValue())
                .collect(Collectors.joining(", "));
        long answered = count(Verdict.RIGHT) + count(Verdict.WRONG);
        return String.format(
                        Locale.ROOT,
                        "%.1f%% of the scored questions are right, and %.1f%% of the answers given are wrong.",
                        100 * shareRight(),
                        100.0 * count(Verdict.WRONG) / Math.max(1, answered))
                + (writers.isEmpty() ? "" : " Written by: " + writers + ".");
    }

    double shareRight() {
        return (double) count(Verdict.RIGHT) / Math.max(1, outcomes.size() - unscored());
    }

    long count(Verdict verdict) {
        return outcomes.stream().filter(outcome -> outcome.verdict() == verdict).count();
    }

    private long unscored() {
        return count(Verdict.UNSCORED) + count(Verdict.POSTPONED);
    }

    private List<Object> row(String category) {
        long[] times = outcomes.stream().mapToLong(Outcome::elapsedMs).sorted().toArray();
        return List.of(
                category,
                outcomes.size(),
                count(Verdict.RIGHT),
                count(Verdict.WRONG),
                count(Verdict.DECLINED),
                unscored(),
                outcomes.stream().mapToLong(Outcome::modelCalls).sum(),
                outcomes.stream().mapToLong(Outcome::promptTokens).sum(),
                outcomes.stream().mapToLong(Outcome::completionTokens).sum(),
                times[times.length / 2]);
    }
}
