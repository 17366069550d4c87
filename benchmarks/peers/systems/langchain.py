"""LangChain's SQL chain, with its PostgreSQL prompt, three sample rows a table, and column comments."""

from langchain_classic.chains import create_sql_query_chain
from langchain_community.utilities import SQLDatabase
from langchain_openai import ChatOpenAI

from peers.models import PATIENCE_SECONDS
from peers.postgres import Login
from peers.systems import END_OF_QUERY, MODEL_NAME, query_in

# The default of five would cut right answers short. This is Plainquery's default.
MOST_ROWS = 1000


class System:
    def __init__(self, login: Login, model_url: str) -> None:
        self.database = SQLDatabase.from_uri(login.url("postgresql+psycopg2"))
        model = ChatOpenAI(
            model=MODEL_NAME,
            base_url=model_url,
            api_key="none",
            temperature=0,
            timeout=PATIENCE_SECONDS,
            extra_body={"stop": END_OF_QUERY},
        )
        self.chain = create_sql_query_chain(model, self.database, k=MOST_ROWS, get_col_comments=True)

    def write(self, question: str) -> str:
        return query_in(self.chain.invoke({"question": question}))

    def count_rows(self, query: str) -> int:
        """LangChain gives its rows as the text of a list of tuples."""
        return len(str(self.database.run(query)).split("), ("))
