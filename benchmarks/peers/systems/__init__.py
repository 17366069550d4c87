"""One module for each system. A peer is imported only when it is used, since each takes seconds."""

import re
from importlib import import_module
from typing import Protocol

from peers.postgres import Login

PEERS = ("langchain", "vanna", "llamaindex")
MODEL_NAME = "benchmark"
# Only a reply's first statement is read, so the explanation that follows it is not waited for.
END_OF_QUERY = ["SQLResult:", ";\n"]
_QUERY = re.compile(r"\b(SELECT\s|WITH\s+(RECURSIVE\s+)?\S+\s+AS\b).*?(?=;|```|\n\n[A-Z][a-z]|\nAnswer:|\Z)", re.DOTALL)


class Peer(Protocol):
    def write(self, question: str) -> str: ...

    def count_rows(self, query: str) -> int:
        """Runs a query by the peer's own means."""


def open_peer(name: str, login: Login, model_url: str) -> Peer:
    peer: Peer = import_module(f"peers.systems.{name}").System(login, model_url)
    return peer


def query_in(reply: str) -> str:
    """The peers pass on a chat model's prose with its query, which is not held against them."""
    found = _QUERY.search(reply, max(reply.find("```"), 0)) or _QUERY.search(reply)
    return found.group() if found else reply
