"""The command line. docs/benchmarks.md gives the commands behind each figure."""

import os
import sys
from argparse import ArgumentDefaultsHelpFormatter, ArgumentParser, Namespace
from contextlib import redirect_stdout
from pathlib import Path

from peers import report, speed
from peers.accuracy import AccuracyRun
from peers.corpus import Corpora
from peers.models import CachedModel
from peers.systems import PEERS

SYSTEMS = (*PEERS, "plainquery")
ROOT = Path(__file__).resolve().parents[2]


def parser() -> ArgumentParser:
    shared = ArgumentParser(add_help=False)
    shared.add_argument("corpora", type=Path, help="the folder of suites")
    shared.add_argument("--postgres", required=True, help="the URL of a login that may create databases and roles")
    shared.add_argument("--launcher", type=Path, default=ROOT / "plainquery", help="Plainquery's launcher")

    root = ArgumentParser(prog="python -m peers")
    commands = root.add_subparsers(dest="command", required=True)

    def command(name: str, purpose: str, *parents: ArgumentParser) -> ArgumentParser:
        return commands.add_parser(name, help=purpose, parents=parents, formatter_class=ArgumentDefaultsHelpFormatter)

    asking = command("accuracy", "ask one system a draw of questions, with a real model", shared)
    asking.add_argument("system", choices=SYSTEMS)
    asking.add_argument("outcomes", type=Path, help="the file to write, a line for each question")
    asking.add_argument("--model-url", required=True, help="an OpenAI-compatible base URL that needs no key")
    asking.add_argument("--model", required=True, help="the model's name")
    asking.add_argument("--replies", type=Path, default=ROOT / "target/replies", help="where replies are kept")
    asking.add_argument(
        "--suite", choices=("mixed", "defog", "spider", "sparc"), default="mixed", help="mixed is defog and spider"
    )
    asking.add_argument("--tuning", action="store_true", help="draw from the tuning half of the databases")
    asking.add_argument("--size", type=int, default=100, help="questions to draw")
    asking.add_argument("--seed", type=int, default=1, help="of the draw")
    asking.add_argument("--workers", type=int, default=4, help="databases examined at once")
    asking.add_argument("--effort", choices=("quick", "thorough"), default="quick", help="Plainquery's")
    asking.add_argument("--taught", action="store_true", help="first teach Plainquery each database's other questions")

    command("report", "compare accuracy runs").add_argument("outcomes", type=Path, nargs="+")

    timing = command("speed", "time every system, with a scripted model", shared)
    timing.add_argument("--systems", nargs="+", choices=SYSTEMS, default=SYSTEMS, help="in this order")
    timing.add_argument("--questions", type=int, default=2000, help="for the warm-up, and again for 32 clients")
    return root


def measure_accuracy(options: Namespace) -> None:
    corpora = Corpora(options.corpora)
    options.replies.mkdir(parents=True, exist_ok=True)
    AccuracyRun(
        options.system,
        corpora,
        corpora.draw(options.suite, not options.tuning, options.size, options.seed),
        options.postgres,
        CachedModel(options.model_url, options.model, options.replies),
        options.launcher,
        options.effort,
        options.taught,
    ).write_to(options.outcomes, options.workers)


def main() -> None:
    options = parser().parse_args()
    os.environ.update(ANONYMIZED_TELEMETRY="False", LANGSMITH_TRACING="false")
    results = sys.stdout
    # Vanna prints a line for every question.
    with Path(os.devnull).open("w") as nowhere, redirect_stdout(nowhere):
        if options.command == "speed":
            corpora = Corpora(options.corpora)
            for line in speed.table(options.systems, corpora, options.postgres, options.launcher, options.questions):
                print(line, file=results, flush=True)
        elif options.command == "accuracy":
            measure_accuracy(options)
            print(report.table([options.outcomes]), file=results)
        else:
            print(report.table(options.outcomes), file=results)


main()
