package dev.plainquery.events.query;

/** The steps that the progress stream shows. */
public enum Stage {
    RECEIVED,
    THINK,
    RESEARCH,
    DESIGN,
    EXECUTE,
    MEND,
    LEARN
}
