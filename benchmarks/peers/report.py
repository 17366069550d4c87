"""A table of accuracy runs, over the questions that all of them were asked."""

import json
from collections import Counter
from math import sqrt
from pathlib import Path
from statistics import mean, median

from peers.models import Json
from peers.scoring import Verdict

Z_95 = 1.96
# A count beside the name that was asked for does not make an answer wrong. The stricter figure is given too.
RIGHT = (Verdict.RIGHT, Verdict.EXTRA_COLUMNS)
HEADINGS = (
    "Run",
    "Right (95% interval)",
    "Right with no extra column",
    "Wrong",
    "No answer",
    "Right by suite",
    "Right by author",
    "Calls, median and mean",
    "Tokens in and out, median",
    "Tokens in and out, mean",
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
    right = sum(verdicts[verdict] for verdict in RIGHT)
    low, high = wilson(right, len(outcomes))
    calls, sent, received = (
        [outcome["usage"][what] for outcome in outcomes] for what in ("calls", "prompt_tokens", "completion_tokens")
    )
    return (
        name,
        f"{right} of {len(outcomes)} ({low:.0%} to {high:.0%})",
        *(str(verdicts[verdict]) for verdict in (Verdict.RIGHT, Verdict.WRONG, Verdict.NO_ANSWER)),
        _right_by("suite", outcomes),
        _right_by("author", outcomes),
        f"{median(calls):g}, {mean(calls):.2f}",
        *(f"{middle(sent):.0f}, {middle(received):.0f}" for middle in (median, mean)),
    )


def _right_by(field: str, outcomes: list[Json]) -> str:
    asked = Counter(outcome[field] for outcome in outcomes)
    right = Counter(outcome[field] for outcome in outcomes if outcome["verdict"] in RIGHT)
    return ", ".join(f"{name} {right[name]} of {total}" for name, total in sorted(asked.items()))
