-- Marks this database as Plainquery's own, to any login and under any address, so that it is never connected.
CREATE TABLE plainquery_store ();

-- Written by the executor. A change takes the next catalog_version by updating the connection's row first, which
-- also makes changes commit in the order of their versions.
CREATE TABLE connections (
    id              uuid PRIMARY KEY,
    name            text NOT NULL UNIQUE,
    database_type   text NOT NULL,
    default_schema  text NOT NULL,
    address         text NOT NULL,
    sealed_password text NOT NULL,
    settings        text NOT NULL,
    catalog_version bigint NOT NULL,
    can_write       boolean NOT NULL DEFAULT false,
    refreshed_at    timestamptz NOT NULL DEFAULT now(),
    profiled_at     timestamptz NOT NULL DEFAULT now()
);

-- A table that is gone keeps its row with no definition, so that readers of the difference learn of it.
CREATE TABLE catalog_tables (
    connection_id uuid NOT NULL REFERENCES connections ON DELETE CASCADE,
    schema_name   text NOT NULL,
    table_name    text NOT NULL,
    version       bigint NOT NULL,
    definition    text,
    PRIMARY KEY (connection_id, schema_name, table_name)
);
CREATE INDEX ON catalog_tables (connection_id, version);

CREATE TABLE catalog_values (
    connection_id uuid NOT NULL REFERENCES connections ON DELETE CASCADE,
    schema_name   text NOT NULL,
    table_name    text NOT NULL,
    column_name   text NOT NULL,
    version       bigint NOT NULL,
    stored_values text[] NOT NULL,
    value_count   integer GENERATED ALWAYS AS (cardinality(stored_values)) STORED,
    PRIMARY KEY (connection_id, schema_name, table_name, column_name)
);
CREATE INDEX ON catalog_values (connection_id, version);

CREATE TABLE policies (
    connection_id uuid NOT NULL REFERENCES connections ON DELETE CASCADE,
    role          text NOT NULL,
    definition    text NOT NULL,
    PRIMARY KEY (connection_id, role)
);
