-- Written by the learning service. One row for each query that ended: the history, the audit trail and the review
-- queue. It has no foreign key, because an audit trail outlives a deleted connection. Users' texts are held as JSON or
-- as digests, since they may hold characters that a text column refuses.
CREATE TABLE history (
    query_id        text PRIMARY KEY,
    asked_at        timestamptz NOT NULL,
    connection_id   uuid NOT NULL,
    connection_name text NOT NULL,
    session_key     text NOT NULL,
    owner_key       text NOT NULL,
    view_key        text NOT NULL,
    user_key        text NOT NULL,
    question_key    text NOT NULL,
    status          text NOT NULL,
    -- Why a curator should look at the question: wrong, declined or failed. Null once it has a verified solution.
    trouble         text,
    entry           text NOT NULL,
    feedback        text
);

CREATE INDEX ON history (asked_at, query_id);
CREATE INDEX ON history (owner_key, asked_at, query_id);
CREATE INDEX ON history (connection_id, question_key) WHERE trouble IS NOT NULL;

CREATE TABLE saved_questions (
    id            uuid PRIMARY KEY,
    connection_id uuid NOT NULL REFERENCES connections ON DELETE CASCADE,
    owner_key     text NOT NULL,
    saved_at      timestamptz NOT NULL,
    definition    text NOT NULL
);

CREATE INDEX ON saved_questions (owner_key, saved_at);
