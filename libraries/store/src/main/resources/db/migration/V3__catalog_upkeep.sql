-- Written by the executor.

-- What people wrote. It outlives the table that it describes, which may come back. A table's own has no column name.
CREATE TABLE descriptions (
    connection_id uuid NOT NULL REFERENCES connections ON DELETE CASCADE,
    schema_name   text NOT NULL,
    table_name    text NOT NULL,
    column_name   text NOT NULL,
    description   text NOT NULL,
    PRIMARY KEY (connection_id, schema_name, table_name, column_name)
);

-- The tables whose values, and after those whose undeclared keys, are still to be read. Queueing a table again gives
-- it a new ticket, so that work which began before does not count as done.
CREATE TABLE profile_queue (
    connection_id uuid NOT NULL REFERENCES connections ON DELETE CASCADE,
    schema_name   text NOT NULL,
    table_name    text NOT NULL,
    ticket        bigserial UNIQUE,
    sampled       boolean NOT NULL DEFAULT false,
    PRIMARY KEY (connection_id, schema_name, table_name)
);
