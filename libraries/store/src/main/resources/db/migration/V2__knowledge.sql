-- Written by the learning service.
CREATE TABLE knowledge_versions (
    connection_id uuid PRIMARY KEY REFERENCES connections ON DELETE CASCADE,
    version       bigint NOT NULL
);

CREATE TABLE glossary (
    connection_id uuid NOT NULL REFERENCES connections ON DELETE CASCADE,
    term_key      text NOT NULL,
    definition    text NOT NULL,
    PRIMARY KEY (connection_id, term_key)
);
