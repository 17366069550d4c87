"""Vanna on ChromaDB, trained with each table's DDL and descriptions, and allowed to look at the data."""

from tempfile import TemporaryDirectory

from openai import OpenAI
from sqlalchemy import MetaData, create_engine
from sqlalchemy.schema import CreateTable
from vanna.chromadb import ChromaDB_VectorStore
from vanna.openai import OpenAI_Chat

from peers.models import PATIENCE_SECONDS
from peers.postgres import Login
from peers.systems import MODEL_NAME, query_in


class _Vanna(ChromaDB_VectorStore, OpenAI_Chat):  # type: ignore[misc]  # Vanna has no types.
    """What is retrieved is put in a fixed order, so that the model server's prefix cache serves Vanna too."""

    def __init__(self, client: OpenAI, config: dict[str, object]) -> None:
        ChromaDB_VectorStore.__init__(self, config=config)
        OpenAI_Chat.__init__(self, client=client, config=config)

    def get_related_ddl(self, question: str) -> list[str]:
        return sorted(super().get_related_ddl(question))

    def get_related_documentation(self, question: str) -> list[str]:
        return sorted(super().get_related_documentation(question))

    def extract_sql(self, llm_response: str) -> str:
        """Vanna's own takes the word "with" in a reply's prose for the start of the query."""
        return query_in(llm_response)

    def log(self, message: object, title: str = "") -> None:
        pass


class System:
    def __init__(self, login: Login, model_url: str) -> None:
        engine = create_engine(login.url("postgresql+psycopg2"))
        schema = MetaData()
        schema.reflect(engine)
        self.store = TemporaryDirectory()
        self.vanna = _Vanna(
            OpenAI(base_url=model_url, api_key="none", timeout=PATIENCE_SECONDS),
            {
                "model": MODEL_NAME,
                "temperature": 0,
                "dialect": "PostgreSQL",
                "path": self.store.name,
                "n_results": len(schema.tables),  # The default of ten could leave a needed table out.
            },
        )
        self.vanna.connect_to_postgres(login.host, login.database, login.user, login.password, login.port)
        for table in schema.tables.values():
            self.vanna.train(ddl=str(CreateTable(table).compile(engine)).strip())
            described = [f"{column.name}: {column.comment}" for column in table.columns if column.comment]
            if described:
                self.vanna.train(documentation="\n".join([f"Columns of {table.name}:", *described]))

    def write(self, question: str) -> str:
        return str(self.vanna.generate_sql(question, allow_llm_to_see_data=True))

    def count_rows(self, query: str) -> int:
        return len(self.vanna.run_sql(query))
