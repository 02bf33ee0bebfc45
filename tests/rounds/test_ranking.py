"""Shared points and tie-breaks, with no database."""

from decimal import Decimal

import pytest

from scoring.rounds.ranking import Record, Sharing, placings

SHARING = Sharing(Decimal(150), Decimal(200))


@pytest.mark.parametrize(
    ("margin", "points"),
    [(1, 10), (150, 10), (151, 11), (350, 11), (351, 12), (1950, 19), (1951, 20), (9000, 20)],
)
def test_twenty_points_are_shared_by_the_margin(margin, points):
    assert SHARING.points("win", Decimal(margin)) == points
    assert SHARING.points("loss", Decimal(-margin)) == 20 - points


@pytest.mark.parametrize("how", ["conceded", "fled"])
def test_a_side_that_gives_up_gets_nothing_even_when_ahead(how):
    assert SHARING.points("loss", Decimal(900), how) == 0
    assert SHARING.points("win", Decimal(-900), how) == 20


def test_a_ruling_against_the_totals_gives_the_winner_no_less_than_half():
    assert SHARING.points("win", Decimal(-900), "wiped_out") == 10
    assert SHARING.points("draw", Decimal(900), "ruled") == 10


# A beat B, C beat D; then B beat D, and C had a bye.
RECORDS = {
    "A": Record(3, [("B", 3)], margin=Decimal(1), glory=1),
    "B": Record(3, [("A", 0), ("D", 3)], margin=Decimal(9), glory=1),
    "C": Record(6, [("D", 3)], byes=1),
    "D": Record(0, [("C", 0), ("B", 0)]),
}


@pytest.mark.parametrize(
    ("tie_breaks", "places"),
    [
        ([], [2, 2, 1, 4]),
        (["glory"], [2, 2, 1, 4]),
        (["schedule"], [2, 2, 1, 4]),
        (["glory", "head_to_head", "margin"], [2, 3, 1, 4]),
        (["margin", "head_to_head"], [3, 2, 1, 4]),
    ],
)
def test_tie_breaks_apply_in_the_organisers_order(tie_breaks, places):
    assert [placing.place for placing in placings(RECORDS, tie_breaks).values()] == places


def test_strength_of_schedule_is_per_round_and_a_bye_is_no_opponent():
    figures = [placing.figures[0] for placing in placings(RECORDS, ["schedule"]).values()]
    assert figures == [1.5, 1.5, 0, 2.25]
