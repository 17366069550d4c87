-- Written by the learning service. A change takes the next revision by updating the connection's row first, which
-- also makes changes commit in the order of their revisions.
CREATE TABLE knowledge_versions (
    connection_id   uuid PRIMARY KEY REFERENCES connections ON DELETE CASCADE,
    -- Moves only with changes that the API acknowledged, which the next question must see.
    version         bigint NOT NULL,
    revision        bigint NOT NULL DEFAULT 0,
    -- A reader from before this revision has missed removals, and must start again.
    purged_revision bigint NOT NULL DEFAULT 0
);

CREATE TABLE glossary (
    connection_id uuid NOT NULL REFERENCES connections ON DELETE CASCADE,
    term_key      text NOT NULL,
    definition    text NOT NULL,
    PRIMARY KEY (connection_id, term_key)
);

-- A removed lesson keeps its row for a while with no definition, so that readers of the difference learn of it.
CREATE TABLE lessons (
    connection_id uuid NOT NULL REFERENCES connections ON DELETE CASCADE,
    id            text NOT NULL,
    list          text NOT NULL,
    standing      text NOT NULL,
    revision      bigint NOT NULL,
    changed_at    timestamptz NOT NULL DEFAULT now(),
    definition    text,
    PRIMARY KEY (connection_id, id)
);

CREATE INDEX ON lessons (connection_id, revision);
