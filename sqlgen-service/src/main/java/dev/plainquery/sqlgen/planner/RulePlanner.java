package dev.plainquery.sqlgen.planner;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.plainquery.catalog.access.View;
import dev.plainquery.events.json.Json;
import dev.plainquery.events.query.Conversation;
import dev.plainquery.events.query.Reply;
import dev.plainquery.sqlgen.planner.plan.Explanation;
import dev.plainquery.sqlgen.planner.schema.Schema;
import dev.plainquery.sqlgen.planner.search.Rewording;
import dev.plainquery.sqlgen.planner.search.Search;
import dev.plainquery.sqlgen.planner.search.Unreadable;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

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
            return readings.best().size() == 1
                    ? planned(request, readings.best().getFirst().value(), schema)
                    : askBack(request, readings, schema);
        } catch (Unreadable unreadable) {
            return decline(request, unreadable.getMessage() + "");
        }
    }

    /** Questions drawn from the view's catalog, each of which has been planned. The request's own is a hint at the tables. */
    public List<String> suggestions(PlanRequest request, int most) {
        Schema schema = schema(request);
        return new Suggestions(schema)
                .about(request.question())
                .filter(question -> isAnswered(request.asking(question, Conversation.NEW), schema))
                .limit(most)
                .toList();
    }

    private Schema schema(PlanRequest request) {
        return schemas.get(
                request.view(), view -> new Schema(view, request.dialect().grammar()));
    }

    private static Outcome planned(PlanRequest request, Interpreter.Answer answer, Schema schema) {
        String explanation = new Explanation(schema).of(answer.plan());
        return new Outcome.Planned(
                answer.sql(),
                explanation,
                answer.followsUp() ? explanation : request.question(),
                Json.write(answer.request()),
                answer.request().allTables());
    }

    private Outcome askBack(PlanRequest request, Interpreter.Readings readings, Schema schema) {
        List<String> choices = readings.best().stream()
                .map(reading -> reworded(reading, readings))
                .distinct()
                .limit(2L * MOST_CHOICES)
                .filter(choice -> isAnswered(
                        request.asking(
                                choice,
                                new Conversation(
                                        List.of(), request.conversation().previous(), null)),
                        schema))
                .limit(MOST_CHOICES)
                .toList();
        if (choices.size() > 1) {
            return new Outcome.Declined(
                    new Reply("That can be read in more than one way. Which do you mean?", choices, List.of()));
        }
        String ways = readings.best().stream()
                .limit(2)
                .map(reading -> new Explanation(schema).of(reading.value().plan()))
                .collect(Collectors.joining(" Or: "));
        return decline(request, "That can be read in more than one way. Either: " + ways);
    }

    /** The question, with exact words in each place where this reading chose otherwise than another. */
    private static String reworded(Search.Reading<Interpreter.Answer> reading, Interpreter.Readings readings) {
        List<Rewording> changes = reading.rewordings().stream()
                .filter(change -> !readings.best().stream()
                        .allMatch(other -> other.rewordings().contains(change)))
                .sorted(Comparator.comparingInt(Rewording::start).reversed())
                .toList();
        String question = readings.question();
        for (Rewording change : changes) {
            question = change.appliedTo(question);
        }
        return question;
    }

    private Outcome decline(PlanRequest request, String reason) {
        List<String> suggestions = suggestions(request, SUGGESTIONS_IN_A_REPLY);
        String hints = request.instructions() == null || request.instructions().isBlank()
                ? ""
                : " I answer only when I can also follow the instructions.";
        return new Outcome.Declined(new Reply(
                reason + hints + (suggestions.isEmpty() ? "" : " Here are some questions that I can answer."),
                suggestions,
                List.of()));
    }

    private static boolean isAnswered(PlanRequest request, Schema schema) {
        try {
            return new Interpreter(request, schema).readings().best().size() == 1;
        } catch (Unreadable unreadable) {
            return false;
        }
    }
}
