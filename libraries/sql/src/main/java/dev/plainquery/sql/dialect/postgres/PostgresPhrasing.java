package dev.plainquery.sql.dialect.postgres;

import dev.plainquery.sql.dialect.Phrasing;

final class PostgresPhrasing implements Phrasing {}
