package dev.plainquery.sqlgen.planner;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.plainquery.catalog.access.View;
import dev.plainquery.events.json.Json;
import dev.plainquery.events.query.Conversation;
import dev.plainquery.events.query.Reply;
import dev.plainquery.sqlgen.planner.plan.Explanation;
import dev.plainquery.sqlgen.planner.schema.Schema;
import dev.plainquery.sqlgen.planner.search.Unreadable;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Answers everyday questions with no model, and declines the rest: it never guesses. */
@Singleton
public final class RulePlanner {
    private static final int MOST_CHOICES = 5;
    private static final int SUGGESTIONS_IN_A_REPLY = 3;

    /** By the identity of the view: a new one means that the catalog, the glossary or the policy has changed. */
    private final Cache<View, Schema> schemas = Caffeine.newBuilder().weakKeys().build();

    public Outcome plan(PlanRequest request) {
        Schema schema = schema(request);
        try {
            Interpreter.Readings readings = new Interpreter(request, schema).readings();
            if (readings.best().size() > 1) {
                return askWhichReading(request, readings, schema);
            }
            Interpreter.Answer answer = readings.best().getFirst().value();
            if (answer.mayContinue()) {
                return askWhichRows(request);
            }
            if (!answer.currencies().isEmpty()) {
                return askWhichCurrency(request, answer.currencies());
            }
            return new Namesakes(schema, request.namesakes())
                    .in(answer.request())
                    .map(shared -> askWhichBearer(request, readings, shared))
                    .orElseGet(() -> planned(request, answer, schema));
        } catch (Unreadable unreadable) {
            return decline(request, unreadable.reason());
        }
    }

    /** The one plan that accounts for every word. It asks the database nothing about namesakes, and suggests nothing. */
    public Optional<Outcome.Planned> draft(PlanRequest request) {
        Schema schema = schema(request);
        try {
            Interpreter.Readings readings = new Interpreter(request, schema).readings();
            return readings.isCertain()
                    ? Optional.of(planned(request, readings.best().getFirst().value(), schema))
                    : Optional.empty();
        } catch (Unreadable unreadable) {
            return Optional.empty();
        }
    }

    /** Questions drawn from the view's catalog, each of which has been planned. Tables that the request names come first. */
    public List<String> suggestions(PlanRequest request, int most) {
        return new Suggestions(schema(request))
                .about(request.question())
                .filter(question -> isAnswered(request.asking(question, Conversation.NEW)))
                .limit(most)
                .toList();
    }

    private Schema schema(PlanRequest request) {
        return schemas.get(
                request.view(), view -> new Schema(view, request.dialect().grammar()));
    }

    private static Outcome.Planned planned(PlanRequest request, Interpreter.Answer answer, Schema schema) {
        String explanation = new Explanation(schema).of(answer.plan());
        String meaning = answer.followsUp() ? explanation : request.question();
        return new Outcome.Planned(
                answer.sql(),
                explanation,
                meaning,
                Json.write(answer.request()),
                answer.request().allTables());
    }

    private Outcome askWhichReading(PlanRequest request, Interpreter.Readings readings, Schema schema) {
        List<String> choices = answerable(request, readings.best().stream().map(readings::reworded));
        if (choices.size() > 1) {
            return new Outcome.Declined(
                    new Reply("That can be read in more than one way. Which do you mean?", choices, List.of()));
        }
        return decline(
                request,
                readings.best().stream()
                        .limit(2)
                        .map(reading ->
                                new Explanation(schema).of(reading.value().plan()))
                        .collect(Collectors.joining(" Or: ", "That can be read in more than one way. Either: ", "")));
    }

    private Outcome askWhichRows(PlanRequest request) {
        String question = request.question().strip();
        List<String> choices = answerable(request, Stream.of("For those: " + question, "Overall: " + question));
        return new Outcome.Declined(
                new Reply("Do you mean only those of the last answer, or all of them?", choices, List.of()));
    }

    private Outcome askWhichCurrency(PlanRequest request, List<String> currencies) {
        String question = request.question().replaceFirst("[\\s.?!]+$", "");
        List<String> choices = answerable(request, currencies.stream().map(currency -> question + " in " + currency));
        String reason = "The amounts are in several currencies, which I cannot compare.";
        return choices.isEmpty()
                ? decline(request, reason)
                : new Outcome.Declined(new Reply(reason + " Which do you mean?", choices, List.of()));
    }

    private Outcome askWhichBearer(PlanRequest request, Interpreter.Readings readings, Namesakes.Shared shared) {
        Stream<String> reworded = shared.bearers().stream().map(bearer -> readings.naming(shared.values(), bearer));
        String text = "More than one " + shared.table().singular() + " is called " + String.join(" ", shared.values())
                + ". Which do you mean?";
        return new Outcome.Declined(new Reply(text, answerable(request, reworded), List.of()));
    }

    private List<String> answerable(PlanRequest request, Stream<String> choices) {
        Conversation conversation =
                new Conversation(List.of(), request.conversation().previous(), null);
        return choices.distinct()
                .limit(2L * MOST_CHOICES)
                .filter(choice ->
                        !choice.equals(request.question()) && isAnswered(request.asking(choice, conversation)))
                .limit(MOST_CHOICES)
                .toList();
    }

    private Outcome decline(PlanRequest request, String reason) {
        List<String> suggestions = suggestions(request, SUGGESTIONS_IN_A_REPLY);
        String text = reason
                + (Objects.toString(request.instructions(), "").isBlank()
                        ? ""
                        : " I answer only when I can also follow the instructions.")
                + (suggestions.isEmpty() ? "" : " Here are some questions that I can answer.");
        return new Outcome.Declined(new Reply(text, suggestions, List.of()));
    }

    private boolean isAnswered(PlanRequest request) {
        try {
            return new Interpreter(request, schema(request)).readings().isCertain();
        } catch (Unreadable unreadable) {
            return false;
        }
    }
}
