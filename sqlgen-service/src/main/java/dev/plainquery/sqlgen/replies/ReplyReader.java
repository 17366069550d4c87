package dev.plainquery.sqlgen.replies;

import dev.plainquery.catalog.words.DataFiles;
import dev.plainquery.events.errors.SqlErrorKind;
import dev.plainquery.model.Completion;
import dev.plainquery.sql.RejectedSqlException;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.parser.SqlParser;
import dev.plainquery.sqlgen.replies.Statement.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the query in whatever shape a model gave it. */
public final class ReplyReader {
    private static final Map<String, String> CUES = DataFiles.pairs(ReplyReader.class, "cues.txt");
    private static final Pattern ASIDE = cue("aside");
    private static final Pattern FINAL = cue("final");
    private static final Pattern REFUSAL = cue("refusal");
    private static final Pattern UNANSWERABLE = cue("unanswerable");
    private static final Pattern MARKER = Pattern.compile(
            "(?m)^(?:SELECT\\s+')?[\\s\"*`#-]{0,12}+(?:CANNOT|ASK|Cannot|Ask)\\**:[\\s*]*+(.+?)(?:'(?:\\s+AS\\s+\\w+)?;?|[\"`]+)?\\s*$");
    private static final Pattern DIAGNOSIS = Pattern.compile("(?im)^[\\s*#-]{0,8}+diagnosis\\**:[\\s*]*+(.+)$");
    private static final Pattern CONFIDENCE =
            Pattern.compile("(?im)^[\\s*#-]{0,8}+confidence\\**:[\\s*]*+(\\d*\\.?\\d+)");
    private static final Pattern FROM = Pattern.compile("(?i)\\bfrom\\b");
    private static final Pattern DEFINITION =
            Pattern.compile("(?i)CREATE\\s+TABLE\\s+(?:\\w+\\.)?[\"`\\[]?(\\w+)[\"`\\]]?\\s*\\([^;]*\\)");
    private static final int LONGEST_REPLY = 50_000;
    private static final int LONGEST_WORDS = 500;

    private final SqlParser parser;
    private final Predicate<String> isTable;

    public ReplyReader(Grammar grammar, Predicate<String> isTable) {
        this.parser = new SqlParser(grammar);
        this.isTable = isTable;
    }

    public ModelReply read(Completion completion) {
        if (completion.cutOff() || completion.text().length() > LONGEST_REPLY) {
            return ModelReply.Unusable.CUT_OFF;
        }
        String text = JsonReply.unwrap(completion.text());
        List<Statement> statements = surest(Statements.in(text));
        // A write goes to the guard as it is: the SELECT inside or beside it is not what the model meant to run.
        if (!statements.isEmpty() && statements.getFirst().kind() == Kind.NOT_A_QUERY) {
            return sql(statements.getFirst(), text);
        }
        Matcher marker = MARKER.matcher(text);
        if (marker.find() && !Statements.beginBefore(text, marker.start())) {
            return new ModelReply.Words(shortened(marker.group(1)));
        }
        if (statements.isEmpty()) {
            boolean speaks = text.strip().endsWith("?") || REFUSAL.matcher(text).find();
            return speaks ? new ModelReply.Words(shortened(text)) : ModelReply.Unusable.NO_QUERY;
        }
        String preamble = statements.getFirst().lead();
        if (UNANSWERABLE.matcher(preamble).find()) {
            return new ModelReply.Words(shortened(preamble.split("```", 2)[0]));
        }
        return choose(statements, text);
    }

    /** Those of the surest kind, without the pieces of them that an explanation quotes. */
    private List<Statement> surest(List<Statement> all) {
        List<Statement> plausible = all.stream()
                .filter(statement -> !echoesSchema(statement))
                .filter(statement ->
                        statement.kind() != Kind.IN_A_SENTENCE || (hasFrom(statement) && parses(statement)))
                .toList();
        Kind surest = plausible.stream()
                .map(Statement::kind)
                .min(Comparator.naturalOrder())
                .orElse(Kind.FENCED);
        List<Statement> kept = new ArrayList<>();
        for (Statement statement : plausible) {
            boolean quoted = kept.stream()
                    .anyMatch(earlier -> (hasFrom(earlier) && !hasFrom(statement))
                            || (squeezed(earlier).contains(squeezed(statement))
                                    && !FINAL.matcher(statement.lead()).find()));
            if (statement.kind() == surest && !quoted) {
                kept.add(statement);
            }
        }
        return kept;
    }

    /** Some models restate a table that exists before they query it, which is no attempt to write. */
    private boolean echoesSchema(Statement statement) {
        Matcher definition = DEFINITION.matcher(statement.sql());
        return definition.matches() && !hasFrom(statement) && isTable.test(definition.group(1));
    }

    /** A model's last word stands, unless it offers that as an aside. */
    private static ModelReply choose(List<Statement> statements, String text) {
        Statement chosen = statements.getFirst();
        for (Statement next : statements.subList(1, statements.size())) {
            if (next.lead().matches("[\\s;]*")) {
                return ModelReply.Unusable.SEVERAL_QUERIES;
            }
            if (FINAL.matcher(next.lead()).find() || !ASIDE.matcher(next.lead()).find()) {
                chosen = next;
            }
        }
        return sql(chosen, text);
    }

    private static ModelReply sql(Statement statement, String text) {
        Matcher diagnosis = DIAGNOSIS.matcher(text);
        Matcher confidence = CONFIDENCE.matcher(text);
        return new ModelReply.Sql(
                Typography.undone(statement.sql()),
                diagnosis.find() ? shortened(diagnosis.group(1)) : null,
                confidence.find() ? share(Double.parseDouble(confidence.group(1))) : null);
    }

    private static double share(double figure) {
        return Math.min(1, figure > 1 ? figure / 100 : figure);
    }

    private boolean parses(Statement statement) {
        try {
            parser.lenientQuery(statement.sql(), fix -> {});
            return true;
        } catch (RejectedSqlException rejected) {
            return rejected.error().kind() == SqlErrorKind.UNSAFE;
        }
    }

    private static boolean hasFrom(Statement statement) {
        return FROM.matcher(statement.sql()).find();
    }

    private static String squeezed(Statement statement) {
        return statement.sql().replaceAll("\\s+", " ");
    }

    private static String shortened(String text) {
        String stripped = text.strip();
        return stripped.length() > LONGEST_WORDS ? stripped.substring(0, LONGEST_WORDS) + "..." : stripped;
    }

    private static Pattern cue(String name) {
        return Pattern.compile(Objects.requireNonNull(CUES.get(name)), Pattern.CASE_INSENSITIVE);
    }
}
