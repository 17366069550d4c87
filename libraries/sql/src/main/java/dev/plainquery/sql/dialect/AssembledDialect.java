package dev.plainquery.sql.dialect;

/** A dialect that is the sum of its facets, with the coaching that lies beside its class. */
public abstract class AssembledDialect implements Dialect {
    private final String type;
    private final String displayName;
    private final Grammar grammar;
    private final Phrasing phrasing;
    private final Coaching coaching = Coaching.beside(getClass());
    private final Engine engine;
    private final DocumentSyntax documents;

    protected AssembledDialect(
            String type,
            String displayName,
            Grammar grammar,
            Phrasing phrasing,
            Engine engine,
            DocumentSyntax documents) {
        this.type = type;
        this.displayName = displayName;
        this.grammar = grammar;
        this.phrasing = phrasing;
        this.engine = engine;
        this.documents = documents;
    }

    @Override
    public String type() {
        return type;
    }

    @Override
    public String displayName() {
        return displayName;
    }

    @Override
    public Grammar grammar() {
        return grammar;
    }

    @Override
    public Phrasing phrasing() {
        return phrasing;
    }

    @Override
    public Coaching coaching() {
        return coaching;
    }

    @Override
    public Engine engine() {
        return engine;
    }

    @Override
    public DocumentSyntax documents() {
        return documents;
    }
}
