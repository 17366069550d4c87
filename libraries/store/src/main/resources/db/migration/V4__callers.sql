-- Written by the gateway. A key has a role of its own, or is a delegate that acts as one of several.
CREATE TABLE api_keys (
    id          uuid PRIMARY KEY,
    name        text NOT NULL,
    secret_hash text NOT NULL UNIQUE,
    role        text,
    acts_as     text[] NOT NULL,
    attributes  text NOT NULL,
    created_at  timestamptz NOT NULL
);

CREATE TABLE last_connections (
    principal     text PRIMARY KEY,
    connection_id uuid NOT NULL REFERENCES connections ON DELETE CASCADE
);
