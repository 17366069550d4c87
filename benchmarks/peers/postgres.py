"""Throwaway databases on a PostgreSQL server, each with a login that can only read."""

import secrets
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass

import psycopg2
from psycopg2.extensions import parse_dsn
from psycopg2.sql import SQL, Composable, Identifier, Literal

Rows = list[tuple[object, ...]]


@dataclass(frozen=True)
class Login:
    host: str
    port: int
    database: str
    user: str
    password: str

    def url(self, scheme: str = "postgresql") -> str:
        return f"{scheme}://{self.user}:{self.password}@{self.host}:{self.port}/{self.database}"

    def rows(self, query: str) -> Rows:
        with closing(psycopg2.connect(self.url())) as connection, connection.cursor() as cursor:
            cursor.execute(query)
            return cursor.fetchall()


@contextmanager
def loaded(admin_url: str, script: str, descriptions: list[dict[str, str]]) -> Iterator[Login]:
    """Descriptions become column comments, which is where every system can read them."""
    name, password = f"peers_{secrets.token_hex(6)}", secrets.token_hex(16)
    both = Identifier(name)
    server = parse_dsn(admin_url)
    _run(admin_url, None, SQL("CREATE DATABASE {}").format(both))
    try:
        _run(
            admin_url,
            name,
            SQL(script),
            *(
                SQL("COMMENT ON COLUMN {} IS {}").format(
                    Identifier(entry["table"], entry["column"]), Literal(entry["description"])
                )
                for entry in descriptions
            ),
            SQL("ANALYZE"),
            SQL("CREATE ROLE {} LOGIN PASSWORD {}").format(both, Literal(password)),
            SQL("GRANT SELECT ON ALL TABLES IN SCHEMA public TO {}").format(both),
            SQL("ALTER ROLE {} SET default_transaction_read_only = on").format(both),
            SQL("ALTER ROLE {} SET statement_timeout = '30s'").format(both),
        )
        yield Login(server["host"], int(server.get("port", 5432)), name, name, password)
    finally:
        _run(
            admin_url,
            None,
            SQL("DROP DATABASE {} WITH (FORCE)").format(both),
            SQL("DROP ROLE IF EXISTS {}").format(both),
        )


def _run(url: str, database: str | None, *statements: Composable) -> None:
    with closing(psycopg2.connect(url, dbname=database)) as connection:
        connection.autocommit = True
        with connection.cursor() as cursor:
            for statement in statements:
                cursor.execute(statement)
