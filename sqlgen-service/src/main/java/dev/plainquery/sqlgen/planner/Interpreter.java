package dev.plainquery.sqlgen.planner;

import dev.plainquery.catalog.TableName;
import dev.plainquery.events.json.Json;
import dev.plainquery.events.query.Conversation;
import dev.plainquery.sqlgen.planner.grammar.Parser;
import dev.plainquery.sqlgen.planner.grammar.Reference;
import dev.plainquery.sqlgen.planner.linking.Item;
import dev.plainquery.sqlgen.planner.linking.LinkedQuestion;
import dev.plainquery.sqlgen.planner.linking.Token;
import dev.plainquery.sqlgen.planner.plan.Assembler;
import dev.plainquery.sqlgen.planner.plan.Condition.Related;
import dev.plainquery.sqlgen.planner.plan.Currencies;
import dev.plainquery.sqlgen.planner.plan.JoinTree;
import dev.plainquery.sqlgen.planner.plan.Plan;
import dev.plainquery.sqlgen.planner.plan.Request;
import dev.plainquery.sqlgen.planner.schema.Schema;
import dev.plainquery.sqlgen.planner.search.Choices;
import dev.plainquery.sqlgen.planner.search.Rewording;
import dev.plainquery.sqlgen.planner.search.Search;
import dev.plainquery.sqlgen.planner.search.Unreadable;
import dev.plainquery.sqlgen.planner.sql.SqlWriter;
import dev.plainquery.sqlgen.planner.sql.Target;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the best readings of one question: links its words, parses them, plans the result and writes it as SQL. */
final class Interpreter {
    private static final int MOST_TOKENS = 80;

    private final PlanRequest request;
    private final Schema schema;
    private final @Nullable Request previous;

    /**
     * A question read one way.
     *
     * @param mayContinue whether it was read as a new question, but could as well be about the last answer's rows
     * @param currencies if any, it compares amounts across these, and one must be chosen
     */
    record Answer(
            Request request, Plan plan, String sql, boolean followsUp, boolean mayContinue, List<String> currencies) {
        /** Equal for two readings that differ only in the order of their columns or conditions. */
        List<Object> substance() {
            return Arrays.asList(
                    plan.source(),
                    Set.copyOf(request.shown()),
                    Set.copyOf(plan.groups()),
                    plan.conditions().stream()
                            .filter(it -> !it.equals(new Related(plan.source())))
                            .collect(Collectors.toSet()),
                    plan.sorts(),
                    plan.limit(),
                    plan.acrossGroups(),
                    Set.copyOf(request.joins()));
        }
    }

    /** @param question the text that the readings' rewordings apply to */
    record Readings(String question, List<Search.Reading<Answer>> best) {
        boolean isCertain() {
            Answer first = best.getFirst().value();
            return best.size() == 1
                    && !first.mayContinue()
                    && first.currencies().isEmpty();
        }

        /** The question, with exact words in each place where this reading chose otherwise than another. */
        String reworded(Search.Reading<Answer> reading) {
            return Rewording.applyAll(
                    question,
                    reading.rewordings().stream()
                            .filter(change -> !best.stream()
                                    .allMatch(other -> other.rewordings().contains(change)))
                            .toList());
        }

        /** The question, with other words where it names these stored values. */
        String naming(List<String> values, String words) {
            List<Rewording> places = best.getFirst().rewordings().stream()
                    .filter(change ->
                            values.stream().anyMatch(value -> change.text().endsWith('"' + value + '"')))
                    .toList();
            return Rewording.applyAll(
                            question,
                            places.stream()
                                    .map(place -> new Rewording(
                                            place.start(), place.end(), place.equals(places.getFirst()) ? words : ""))
                                    .toList())
                    .replaceAll(" +", " ");
        }
    }

    Interpreter(PlanRequest request, Schema schema) {
        this.request = request;
        this.schema = schema;
        this.previous = Optional.ofNullable(request.conversation().previous())
                .map(Conversation.Previous::plan)
                .flatMap(Interpreter::stored)
                .orElse(null);
    }

    /**
     * Each has SQL of its own, so more than one means that the question is ambiguous.
     *
     * @throws Unreadable if there is none
     */
    Readings readings() {
        String instructions = Objects.toString(request.instructions(), "").strip();
        String question = request.question().strip() + (instructions.isEmpty() ? "" : ". " + instructions);
        LinkedQuestion linked = link(question);
        List<Rewording> definitions = linked.definitionsInWords();
        question = Rewording.applyAll(question, definitions);
        LinkedQuestion expanded = definitions.isEmpty() ? linked : link(question);
        List<String> unknown = expanded.unknownWords();
        if (!unknown.isEmpty()) {
            throw new Unreadable(unknown.stream()
                    .distinct()
                    .collect(Collectors.joining("\", \"", "I did not understand \"", "\".")));
        }
        int end = question.replaceFirst("[\\s.?!]+$", "").length();
        Set<Object> seen = new HashSet<>();
        return new Readings(
                question,
                search(expanded, end).stream()
                        .filter(reading -> seen.add(reading.value().sql()))
                        .filter(reading -> seen.add(reading.value().substance()))
                        .map(reading -> new Search.Reading<>(
                                withCurrenciesApart(reading.value()), reading.cost(), reading.rewordings()))
                        .toList());
    }

    /** A question that can stand alone starts clean. */
    private List<Search.Reading<Answer>> search(LinkedQuestion linked, int end) {
        try {
            return Search.best(choices -> read(linked, choices, end, null));
        } catch (Unreadable alone) {
            if (previous == null) {
                throw alone;
            }
            return Search.best(choices -> read(linked, choices, end, previous));
        }
    }

    private Answer read(LinkedQuestion linked, Choices choices, int end, @Nullable Request edited) {
        List<Item> items = linked.items(choices, edited == null ? List.of() : edited.tables());
        if (edited != null && isInterrupted() && !Reference.onlyEdits(items)) {
            throw new Unreadable("It seems to continue a question that I could not answer.");
        }
        Request parsed = Parser.parse(items, linked.tables(), choices, end, edited);
        Plan plan = plan(parsed);
        boolean mayContinue = edited == null
                && previous != null
                && (previous.leavesRowsOut() || isInterrupted())
                && !linked.saysAll()
                && Reference.mayContinue(items, parsed, previous);
        return new Answer(parsed, plan, sql(parsed, plan), edited != null, mayContinue, List.of());
    }

    /** Done after the search, so that it favours no reading. The request stays as it was asked, for follow-ups to edit. */
    private Answer withCurrenciesApart(Answer answer) {
        Currencies currencies = new Currencies(schema, answer.request(), answer.plan());
        List<String> choices = currencies.toChooseFrom();
        Optional<Request> apart = choices.isEmpty() ? currencies.apart() : Optional.empty();
        Plan plan = apart.map(this::plan).orElse(answer.plan());
        String sql = apart.map(split -> sql(split, plan)).orElse(answer.sql());
        return new Answer(answer.request(), plan, sql, answer.followsUp(), answer.mayContinue(), choices);
    }

    private Plan plan(Request parsed) {
        return new Assembler(schema, new JoinTree(schema.catalog(), parsed.joins())).plan(parsed);
    }

    private String sql(Request parsed, Plan plan) {
        JoinTree joins = new JoinTree(schema.catalog(), parsed.joins());
        return new SqlWriter(new Target(schema, joins, request.dialect(), request.settings())).write(plan);
    }

    /** Whether "those" would be the rows of a question that got no answer. */
    private boolean isInterrupted() {
        Conversation.Clarification awaiting = request.conversation().awaiting();
        return awaiting != null && !awaiting.choices().contains(request.question());
    }

    private LinkedQuestion link(String question) {
        List<Token> tokens = Token.split(question);
        if (tokens.isEmpty() || tokens.size() > MOST_TOKENS) {
            throw new Unreadable("Without a model, I read questions of 1 to " + MOST_TOKENS + " words.");
        }
        List<TableName> context = previous == null
                ? List.of()
                : previous.allTables().stream()
                        .filter(table -> schema.catalog().table(table).isPresent())
                        .toList();
        return new LinkedQuestion(
                question, tokens, schema, request.values(), context, request.today(), request.settings());
    }

    /** A plan that another version wrote may not fit this one; the conversation then starts clean. */
    private static Optional<Request> stored(String json) {
        try {
            return Optional.of(Json.read(json, Request.class));
        } catch (UncheckedIOException unreadable) {
            return Optional.empty();
        }
    }
}
