-- Written by the executor: what administrators have said about the fields inside a connection's JSON columns.
CREATE TABLE field_mappings (
    connection_id uuid PRIMARY KEY REFERENCES connections ON DELETE CASCADE,
    definition    text NOT NULL
);
