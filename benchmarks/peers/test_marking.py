"""What every figure rests on: reading a query from a reply, comparing rows, and the interval."""

from datetime import date, datetime
from decimal import Decimal
from unittest import TestCase

from peers.postgres import Rows
from peers.report import wilson
from peers.scoring import Verdict, compare
from peers.systems import query_in

GOLD: Rows = [("a", 1), ("b", 2)]


class MarkingTest(TestCase):
    def test_compares_rows(self) -> None:
        cases: list[tuple[Rows, bool, Verdict]] = [
            ([(2, "b"), (1, "a")], False, Verdict.RIGHT),
            ([(2, "b"), (1, "a")], True, Verdict.WRONG),
            ([("a", 2), ("b", 1)], False, Verdict.WRONG),
            ([("a", 1), ("b", 2), ("b", 2)], False, Verdict.WRONG),
            ([("a",), ("b",)], False, Verdict.WRONG),
            ([("a", 7, 1), ("b", 8, 2)], True, Verdict.EXTRA_COLUMNS),
            ([("a", Decimal("1.001")), ("b", 2.0)], True, Verdict.RIGHT),
            ([("a", Decimal("1.01")), ("b", 2.0)], True, Verdict.WRONG),
            ([("a", "1"), ("b", "2")], True, Verdict.WRONG),
        ]
        for answer, ordered, verdict in cases:
            with self.subTest(answer=answer, ordered=ordered):
                self.assertEqual(compare(answer, GOLD, ordered), verdict)

    def test_takes_a_date_for_its_midnight(self) -> None:
        self.assertEqual(compare([(date(2026, 5, 1),)], [(datetime(2026, 5, 1),)], False), Verdict.RIGHT)

    def test_finds_the_query_in_a_reply(self) -> None:
        for reply in (
            "SELECT a\nFROM t",
            "Question: Which?\nSQLQuery: SELECT a\nFROM t;",
            "Use SELECT like this:\n```sql\nSELECT a\nFROM t```\nIt lists them.",
            "SELECT a\nFROM t\n\nThis lists them.",
        ):
            with self.subTest(reply):
                self.assertEqual(query_in(reply), "SELECT a\nFROM t")

    def test_gives_wilsons_interval(self) -> None:
        self.assertEqual([round(bound, 3) for bound in wilson(80, 100)], [0.711, 0.867])
