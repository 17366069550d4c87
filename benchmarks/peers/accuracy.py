"""Asks one system a draw of questions, and writes what came of each."""

import json
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from threading import Lock

from peers.corpus import Corpora, Question
from peers.models import PATIENCE_SECONDS, CachedModel, Json, Usage, served
from peers.postgres import Login, loaded
from peers.scoring import mark
from peers.systems import open_peer
from peers.systems.plainquery import Plainquery, running

ROLE = "reader"
SETTING_UP = Lock()  # The peers' imports and ChromaDB's start are not safe in threads.


@dataclass(frozen=True)
class Answer:
    query: str
    author: str
    usage: Usage
    attempts: tuple[Json, ...] = ()


Asker = Callable[[Question], Answer]


@dataclass(frozen=True)
class AccuracyRun:
    system: str
    corpora: Corpora
    questions: list[Question]
    postgres_url: str
    model: CachedModel
    launcher: Path
    effort: str
    taught: bool

    def write_to(self, path: Path, workers: int) -> None:
        """A database's questions are asked one after another, since their prompts begin alike."""
        groups: dict[str, list[Question]] = {}
        for question in self.questions:
            groups.setdefault(question.database, []).append(question)
        with ExitStack() as stack:
            model_url = stack.enter_context(served(self.model.reply))
            if self.system == "plainquery":
                patience = f"{PATIENCE_SECONDS}s"
                product = running(
                    self.launcher, f"{model_url}/plainquery", MODEL_TIMEOUT=patience, QUERY_DEADLINE=patience
                )
                prepare = partial(self._plainquery, stack.enter_context(product))
            else:
                prepare = partial(self._peer, model_url)
            with ThreadPoolExecutor(workers) as pool:
                marked = pool.map(partial(self._examine, prepare), sorted(groups.values(), key=len, reverse=True))
                path.write_text("".join(json.dumps(outcome) + "\n" for group in marked for outcome in group))

    def _examine(self, prepare: Callable[[Login, list[Question]], Asker], questions: list[Question]) -> list[Json]:
        source = questions[0].suite, questions[0].database
        outcomes = []
        with loaded(self.postgres_url, self.corpora.script(*source), self.corpora.descriptions(*source)) as login:
            with SETTING_UP:
                ask = prepare(login, questions)
            for question in questions:
                answer = ask(question)
                verdict = mark(answer.query, question, login)
                print(self.system, question.id, verdict, file=sys.stderr)
                outcomes.append({"id": question.id, "suite": question.suite, "verdict": verdict} | asdict(answer))
        return outcomes

    def _peer(self, model_url: str, login: Login, _questions: list[Question]) -> Asker:
        peer = open_peer(self.system, login, f"{model_url}/{login.database}")

        def ask(question: Question) -> Answer:
            query = peer.write(question.with_instructions())
            return Answer(query, "model", self.model.usage.pop(login.database))

        return ask

    def _plainquery(self, product: Plainquery, login: Login, questions: list[Question]) -> Asker:
        """Each conversation has a user of its own, so that nothing is learned from one question for the next."""
        product.connect(login)
        connection = f"/connections/{login.database}"
        product.call("PUT", f"{connection}/policies/{ROLE}", {"tables": {"public.*": {}}})
        if self.taught:
            for other in self.corpora.lessons(questions):
                solution = {"question": other.text, "instructions": other.instructions, "sql_query": other.gold[0]}
                product.call("POST", f"{connection}/knowledge/successful_solutions", solution)
        sessions: dict[str, str] = {}

        def ask(question: Question) -> Answer:
            reply = product.ask(
                login,
                question.text,
                instructions=question.instructions or None,
                effort=self.effort,
                session_id=sessions.get(question.conversation),
                on_behalf_of={"user": question.conversation, "role": ROLE},
            )
            sessions[question.conversation] = reply["session_id"]
            used = reply["usage"]
            usage = Usage(used["model_calls"], used["prompt_tokens"], used["completion_tokens"])
            if "columns" not in reply:
                return Answer(f"-- {reply['response']!r}", "nobody", usage, tuple(reply["attempts"]))
            return Answer(reply["sql_query"], reply["written_by"], usage, tuple(reply["attempts"]))

        return ask
