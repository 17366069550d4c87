"""Each system's own time: Chinook, a scripted model, and questions that never repeat."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from statistics import quantiles

from peers.corpus import Corpora
from peers.models import ScriptedModel, served
from peers.postgres import Login, loaded
from peers.systems import open_peer
from peers.systems.plainquery import running

QUERY = (
    "SELECT c.country, sum(i.total) AS revenue FROM invoice i JOIN customer c ON c.customer_id = i.customer_id\n"
    "GROUP BY c.country ORDER BY revenue DESC LIMIT 5"
)
ROWS = 5
WORDINGS = (
    "Which five countries' customers bring the most revenue, leaving out invoices above {}?",
    "Show the top 5 countries by invoice total, among customers whose id is below {}",
    "List invoice totals by customer country over the first {} invoices, the best five only",
)
WARMING_CLIENTS = 8
SLOW_MODEL_QUESTIONS = 320
HEADING = """\
| System | One client: median, p99 | 32 clients: a second, median, p99 | 64 clients, one-second model: median, p99 \
| Calls | Prompt characters |
|---|---|---|---|---|---|"""

Ask = Callable[[str], int]


def table(systems: list[str], corpora: Corpora, postgres_url: str, launcher: Path, total: int) -> Iterator[str]:
    """One system runs at a time: a peer in this process, Plainquery in its own."""
    yield HEADING
    with loaded(postgres_url, corpora.script("chinook", "chinook"), []) as login:
        for system in systems:
            model = ScriptedModel(QUERY)
            with served(model.reply) as model_url, _asking(system, login, f"{model_url}/{system}", launcher) as ask:
                yield f"| {system} | {_measure(ask, model, total)} |"


@contextmanager
def _asking(system: str, login: Login, model_url: str, launcher: Path) -> Iterator[Ask]:
    if system == "plainquery":
        with running(launcher, model_url) as product:
            product.connect(login)
            yield lambda question: len(product.ask(login, question).get("data", []))
    else:
        peer = open_peer(system, login, model_url)
        yield lambda question: peer.count_rows(peer.write(question))


def _measure(ask: Ask, model: ScriptedModel, total: int) -> str:
    numbers = count(1000)

    def milliseconds(number: int) -> float:
        began = time.perf_counter()
        if ask(WORDINGS[number % len(WORDINGS)].format(number)) != ROWS:
            raise RuntimeError("A question did not get its rows.")
        return 1000 * (time.perf_counter() - began)

    def load(clients: int, questions: int) -> tuple[str, float]:
        began = time.perf_counter()
        with ThreadPoolExecutor(clients) as pool:
            percentiles = quantiles(pool.map(milliseconds, [next(numbers) for _ in range(questions)]), n=100)
        return f"{percentiles[49]:.1f} ms, {percentiles[98]:.1f} ms", questions / (time.perf_counter() - began)

    load(WARMING_CLIENTS, total)
    model.prompt_lengths.clear()
    alone, _ = load(1, total // 4)
    crowded, rate = load(32, total)
    asked = total // 4 + total
    prompts = f"{len(model.prompt_lengths) / asked:.2f} | {sum(model.prompt_lengths) / asked:.0f}"
    model.delay_seconds = 1
    waiting, _ = load(64, SLOW_MODEL_QUESTIONS)
    return f"{alone} | {rate:.1f}, {crowded} | {waiting} | {prompts}"
