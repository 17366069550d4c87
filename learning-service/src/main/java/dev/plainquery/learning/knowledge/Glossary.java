package dev.plainquery.learning.knowledge;

import static dev.plainquery.learning.Fields.LONGEST_NAME;
import static dev.plainquery.learning.Fields.LONGEST_TEXT;
import static dev.plainquery.learning.Fields.invalid;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.catalog.GlossaryEntry;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.words.Words;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.json.Json;
import dev.plainquery.learning.Fields;
import dev.plainquery.learning.SqlChecker;
import dev.plainquery.learning.mining.Mentions;
import dev.plainquery.learning.mining.NamedNeeds;
import dev.plainquery.learning.mining.QueryReader;
import dev.plainquery.learning.revisions.Revision;
import dev.plainquery.sql.RejectedSqlException;
import dev.plainquery.sql.dialect.Dialects;
import dev.plainquery.sql.dialect.Grammar;
import dev.plainquery.sql.parser.SqlParser;
import dev.plainquery.store.lessons.Digest;
import dev.plainquery.store.lessons.Meaning;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** A connection's business terms. There is one glossary for all roles, and each sees the entries that fit its view. */
final class Glossary {
    static final String LIST = "glossary";
    static final int MOST_ENTRIES = 5_000;

    private static final int MOST_SYNONYMS = 50;

    private final SqlChecker checker;

    Glossary(SqlChecker checker) {
        this.checker = checker;
    }

    /** Reads an entry, and has its SQL checked against the database unless the same entry is stored already. */
    GlossaryEntry read(Curator curator, JsonNode sent) {
        Fields fields = new Fields(sent);
        String term = fields.required("term", LONGEST_NAME);
        if (Words.stems(term).isEmpty()) {
            throw invalid("The term must hold a letter or a digit.");
        }
        GlossaryEntry entry = new GlossaryEntry(
                Digest.of(keyOf(term)),
                term,
                fields.required("meaning", LONGEST_TEXT),
                fields.texts("synonyms", MOST_SYNONYMS),
                fields.optional("table", LONGEST_NAME).orElse(null),
                fields.optional("sql", LONGEST_TEXT).orElse(null));
        fields.refuseOthers("id");
        if (curator.view().glossary().contains(entry) || (entry.table() == null && entry.sql() == null)) {
            return entry;
        }
        String label = curator.view().catalog().label(tableOf(curator, entry).name());
        return new GlossaryEntry(entry.id(), term, entry.meaning(), entry.synonyms(), label, entry.sql());
    }

    /** Adds an entry, or replaces that of the same term. */
    void save(Revision revision, Curator curator, GlossaryEntry entry) {
        requireSharedView(curator);
        List<GlossaryEntry> all = curator.snapshot().whole().glossary();
        boolean replaces = all.stream().anyMatch(known -> known.id().equals(entry.id()));
        if (replaces && find(curator, entry.id()).isEmpty()) {
            throw new FailureException(
                    ErrorCode.FORBIDDEN, "Only an administrator may define \"" + entry.term() + "\".");
        }
        if (!replaces && all.size() >= MOST_ENTRIES) {
            throw new FailureException(ErrorCode.CONFLICT, "The glossary already holds " + MOST_ENTRIES + " terms.");
        }
        write(revision, entry);
    }

    /** False when the curator sees no such entry. */
    boolean remove(Revision revision, Curator curator, String id) {
        requireSharedView(curator);
        return find(curator, id)
                .map(entry -> revision.handle()
                        .execute(
                                "DELETE FROM glossary WHERE connection_id = ? AND term_key = ?",
                                revision.connectionId(),
                                keyOf(entry.term())))
                .isPresent();
    }

    void replaceAll(Revision revision, List<GlossaryEntry> entries) {
        revision.handle().execute("DELETE FROM glossary WHERE connection_id = ?", revision.connectionId());
        entries.forEach(entry -> write(revision, entry));
    }

    /** The table that the entry names, else the only one that its SQL can be read over. */
    private Table tableOf(Curator curator, GlossaryEntry entry) {
        String sql = entry.sql();
        if (entry.table() != null) {
            Table table = NamedNeeds.table(curator.view(), entry.table());
            if (sql != null) {
                check(curator, table, sql);
            }
            return table;
        }
        List<Table> fitting = Mentions.tablesWithColumnsOf(curator.view(), Objects.requireNonNull(sql)).stream()
                .filter(table -> QueryReader.resolves(asValue(curator, table, sql), curator.snapshot(), curator.view()))
                .limit(2)
                .toList();
        if (fitting.size() != 1) {
            throw new FailureException(
                    ErrorCode.INVALID_REQUEST,
                    "The SQL of \"" + entry.term() + "\" fits " + (fitting.isEmpty() ? "no table." : "several tables."),
                    "Give an expression over one table, and name that in \"table\".");
        }
        check(curator, fitting.getFirst(), sql);
        return fitting.getFirst();
    }

    /** Not every database can select a condition, so what fails as a value is tried as a filter. */
    private void check(Curator curator, Table table, String sql) {
        requireOneExpression(curator, sql);
        try {
            checker.check(curator.snapshot(), curator.caller(), asValue(curator, table, sql));
        } catch (FailureException notAValue) {
            try {
                checker.check(
                        curator.snapshot(),
                        curator.caller(),
                        "SELECT 1 AS one FROM " + nameOf(curator, table) + " WHERE " + sql);
            } catch (FailureException notACondition) {
                throw notAValue;
            }
        }
    }

    private static void requireOneExpression(Curator curator, String sql) {
        try {
            var unused = new SqlParser(grammarOf(curator)).expression(sql);
        } catch (RejectedSqlException refused) {
            throw new FailureException(
                    ErrorCode.INVALID_REQUEST,
                    "The field \"sql\" must be one expression. " + refused.getMessage(),
                    "Write an aggregate such as sum(total), or a condition such as total > 100.");
        }
    }

    private static Grammar grammarOf(Curator curator) {
        return Dialects.of(curator.snapshot().databaseType()).grammar();
    }

    private static String asValue(Curator curator, Table table, String sql) {
        return "SELECT (" + sql + "\n) AS defined FROM " + nameOf(curator, table);
    }

    private static String nameOf(Curator curator, Table table) {
        return grammarOf(curator).spell(table.name());
    }

    private static void requireSharedView(Curator curator) {
        if (curator.view().isOneTenants(curator.caller())) {
            throw new FailureException(
                    ErrorCode.FORBIDDEN,
                    "The glossary is shared by every tenant, so a caller whose rows depend on attributes may not edit it.",
                    "Add a column mapping or a solution instead: those stay within this view.");
        }
    }

    private static Optional<GlossaryEntry> find(Curator curator, String id) {
        return curator.view().glossary().stream()
                .filter(entry -> entry.id().equals(id))
                .findFirst();
    }

    private static void write(Revision revision, GlossaryEntry entry) {
        revision.handle().execute("""
                INSERT INTO glossary VALUES (?, ?, ?)
                ON CONFLICT (connection_id, term_key) DO UPDATE SET definition = excluded.definition
                """, revision.connectionId(), keyOf(entry.term()), Json.write(entry));
    }

    /** Symbols count: "margin" and "margin %" are two terms. */
    private static String keyOf(String term) {
        return Words.fold(Meaning.tidy(term)).replace('\0', ' ');
    }
}
