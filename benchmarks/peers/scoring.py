"""Marks a query by its rows, whichever system wrote it."""

from collections import Counter
from datetime import date, datetime, time
from decimal import Decimal
from enum import StrEnum
from itertools import permutations

import psycopg2

from peers.corpus import Question
from peers.postgres import Login, Rows


class Verdict(StrEnum):
    RIGHT = "right"
    EXTRA_COLUMNS = "extra columns"
    WRONG = "wrong"
    NO_ANSWER = "no answer"


def mark(query: str, question: Question, login: Login) -> Verdict:
    try:
        rows = login.rows(query)
    except psycopg2.OperationalError as error:
        if error.pgcode is None:  # The server is away, which says nothing of the query.
            raise
        return Verdict.NO_ANSWER
    except psycopg2.Error:
        return Verdict.NO_ANSWER
    verdicts = {compare(rows, login.rows(gold), question.ordered) for gold in question.gold}
    return next(verdict for verdict in Verdict if verdict in verdicts)


def compare(answer: Rows, gold: Rows, ordered: bool) -> Verdict:
    """The names and order of columns do not count."""
    if len(answer) != len(gold):
        return Verdict.WRONG
    if not gold:
        return Verdict.RIGHT
    wanted = _columns(gold)
    contents = [Counter(column) for column in wanted]
    useful = [column for column in _columns(answer) if Counter(column) in contents]
    arrange = list if ordered else Counter
    expected = arrange(zip(*wanted, strict=True))
    if any(arrange(zip(*chosen, strict=True)) == expected for chosen in permutations(useful, len(wanted))):
        return Verdict.RIGHT if len(answer[0]) == len(wanted) else Verdict.EXTRA_COLUMNS
    return Verdict.WRONG


def _columns(rows: Rows) -> list[list[object]]:
    return [[_comparable(value) for value in column] for column in zip(*rows, strict=True)]


def _comparable(value: object) -> object:
    """Numbers agree to two decimals, and a date equals its midnight."""
    match value:
        case int() | float() | Decimal():
            return round(float(f"{float(value):.12g}"), 2)
        case datetime():
            return value.replace(tzinfo=None)
        case date():
            return datetime.combine(value, time())
        case str():
            return value.rstrip()
        case _:
            return repr(value)
