"""LlamaIndex's text-to-SQL engine over all tables. It reads column comments by itself."""

from llama_index.core import MockEmbedding, SQLDatabase
from llama_index.core.query_engine import NLSQLTableQueryEngine
from llama_index.llms.openai_like import OpenAILike

from peers.models import PATIENCE_SECONDS
from peers.postgres import Login
from peers.systems import END_OF_QUERY, MODEL_NAME, query_in


class System:
    def __init__(self, login: Login, model_url: str) -> None:
        self.database = SQLDatabase.from_uri(login.url("postgresql+psycopg2"))
        model = OpenAILike(
            model=MODEL_NAME,
            api_base=model_url,
            api_key="none",
            is_chat_model=True,
            context_window=32768,
            temperature=0,
            timeout=PATIENCE_SECONDS,
            additional_kwargs={"stop": END_OF_QUERY},
        )
        self.engine = NLSQLTableQueryEngine(
            self.database,
            tables=sorted(self.database.get_usable_table_names()),
            llm=model,
            embed_model=MockEmbedding(embed_dim=1),  # Required, but used only with pgvector.
            sql_only=True,
            synthesize_response=False,
        )

    def write(self, question: str) -> str:
        return query_in(self.engine.query(question).metadata["sql_query"])

    def count_rows(self, query: str) -> int:
        return len(self.database.run_sql(query)[1]["result"])
