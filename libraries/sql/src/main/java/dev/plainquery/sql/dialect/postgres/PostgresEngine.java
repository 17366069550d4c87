package dev.plainquery.sql.dialect.postgres;

import dev.plainquery.sql.dialect.Engine;

final class PostgresEngine implements Engine {}
