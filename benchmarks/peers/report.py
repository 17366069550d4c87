"""A table of accuracy runs, over the questions that all of them were asked."""

import json
from collections import Counter
from math import sqrt
from pathlib import Path
from statistics import median

from peers.models import Json
from peers.scoring import Verdict

Z_95 = 1.96
HEADINGS = (
    "Run",
    "Right (95% interval)",
    "Extra columns",
    "Wrong",
    "No answer",
    "Right by suite",
    "Right by author",
    "Calls, median and mean",
    "Median tokens in, out",
)


def wilson(right: int, total: int) -> tuple[float, float]:
    centre = right + Z_95**2 / 2
    spread = Z_95 * sqrt(right * (total - right) / total + Z_95**2 / 4)
    return (centre - spread) / (total + Z_95**2), (centre + spread) / (total + Z_95**2)


def table(paths: list[Path]) -> str:
    runs = {path.stem: [json.loads(line) for line in path.read_text().splitlines()] for path in paths}
    shared = set.intersection(*({outcome["id"] for outcome in run} for run in runs.values()))
    if not shared:
        raise SystemExit("These runs have no question in common.")
    rows = [_row(name, [outcome for outcome in run if outcome["id"] in shared]) for name, run in runs.items()]
    return "\n".join(f"| {' | '.join(row)} |" for row in [HEADINGS, ("---",) * len(HEADINGS), *rows])


def _row(name: str, outcomes: list[Json]) -> tuple[str, ...]:
    verdicts = Counter(outcome["verdict"] for outcome in outcomes)
    low, high = wilson(verdicts[Verdict.RIGHT], len(outcomes))
    calls, sent, received = (
        [outcome["usage"][what] for outcome in outcomes] for what in ("calls", "prompt_tokens", "completion_tokens")
    )
    return (
        name,
        f"{verdicts[Verdict.RIGHT]} of {len(outcomes)} ({low:.0%} to {high:.0%})",
        *(str(verdicts[verdict]) for verdict in (Verdict.EXTRA_COLUMNS, Verdict.WRONG, Verdict.NO_ANSWER)),
        _right_by("suite", outcomes),
        _right_by("author", outcomes),
        f"{median(calls):g}, {sum(calls) / len(calls):.2f}",
        f"{median(sent):.0f}, {median(received):.0f}",
    )


def _right_by(field: str, outcomes: list[Json]) -> str:
    asked = Counter(outcome[field] for outcome in outcomes)
    right = Counter(outcome[field] for outcome in outcomes if outcome["verdict"] == Verdict.RIGHT)
    return ", ".join(f"{name} {right[name]} of {total}" for name, total in sorted(asked.items()))
