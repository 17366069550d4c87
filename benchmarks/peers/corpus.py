"""The public suites, and seeded draws from them."""

import csv
import json
from dataclasses import dataclass
from pathlib import Path
from random import Random

SPLIT_SEED = 1
DEFOG_SHARE = 0.35


@dataclass(frozen=True)
class Question:
    id: str
    suite: str
    database: str
    text: str
    instructions: str
    gold: tuple[str, ...]
    ordered: bool
    conversation: str

    def with_instructions(self) -> str:
        return f"{self.text}\n{self.instructions}".strip()


@dataclass(frozen=True)
class Corpora:
    folder: Path

    def questions(self, suite: str) -> list[Question]:
        lines = (self.folder / suite / "questions.jsonl").read_text(encoding="utf-8").splitlines()
        return [
            Question(
                id=entry["id"],
                suite=suite,
                database=entry["database"],
                text=entry["question"],
                instructions=entry.get("instructions", ""),
                gold=tuple(entry["gold"]),
                ordered=entry["ordered"],
                conversation=entry.get("conversation", entry["id"]),
            )
            for entry in map(json.loads, lines)
        ]

    def script(self, suite: str, database: str) -> str:
        return (self.folder / suite / "databases" / f"{database}.sql").read_text(encoding="utf-8")

    def descriptions(self, suite: str, database: str) -> list[dict[str, str]]:
        path = self.folder / suite / "catalogs" / f"{database}.csv"
        if not path.exists():
            return []
        with path.open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    def measuring_databases(self) -> set[str]:
        """Half of each suite's databases. The rest are for tuning."""
        random = Random(SPLIT_SEED)
        chosen: set[str] = set()
        for suite in ("defog", "spider"):
            names = sorted({question.database for question in self.questions(suite)})
            chosen.update(random.sample(names, len(names) // 2))
        return chosen

    def draw(self, suite: str, measuring: bool, size: int, seed: int) -> list[Question]:
        """At least `size` questions, in whole conversations. A smaller draw is part of a larger."""
        if suite == "mixed":
            defog = round(size * DEFOG_SHARE)
            return self.draw("defog", measuring, defog, seed) + self.draw("spider", measuring, size - defog, seed)
        held_out = self.measuring_databases()
        conversations: dict[str, list[Question]] = {}
        for question in self.questions(suite):
            if (question.database in held_out) == measuring:
                conversations.setdefault(question.conversation, []).append(question)
        shuffled = list(conversations.values())
        Random(seed).shuffle(shuffled)
        drawn: list[Question] = []
        while shuffled and len(drawn) < size:
            drawn += shuffled.pop()
        return drawn

    def lessons(self, asked: list[Question]) -> list[Question]:
        """The other questions about the same database, less rewordings of those that are asked."""
        golds = {gold.lower() for question in asked for gold in question.gold}
        return [
            other
            for other in self.questions(asked[0].suite)
            if other.database == asked[0].database and golds.isdisjoint(gold.lower() for gold in other.gold)
        ]
