"""A roster's text and CSV import back unchanged."""

from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.web.downloads import csv_text
from rosters import exports
from rosters.importers import ListedUnit, read
from rosters.importers.values import tidy
from rosters.models import Roster, Unit
from tests.factories import RosterFactory, UnitFactory
from tests.rosters.forms import facts, paste
from tests.rosters.lists import BUILDER_TEXT, COMPANION

AWKWARD = ["Total", "20 Eels - 5", "=1+1", "'=x", 'a|"b"', "a;b,c", "General", "Name", "12", "No"]
NAMES = (st.sampled_from(AWKWARD) | st.text(max_size=20)).map(tidy).filter(bool)
COSTS = st.integers(0, 9_999_900).map(lambda cents: Decimal(cents) / 100)
REGIMENTS = st.builds(
    Unit,
    name=NAMES,
    cost=COSTS,
    size=st.integers(1, 999),
    tags=st.just(["regiment"]),
    champion=st.sampled_from(["", "Boss", "=Big | Boss"]),
    standard=st.booleans(),
)
OTHERS = st.builds(
    Unit, name=NAMES, cost=COSTS, tags=st.sampled_from([["character"], ["monster"], ["chariot"]])
)
MODELS = st.builds(
    Unit,
    name=NAMES,
    cost=COSTS,
    glory=st.integers(0, 9),
    tags=st.lists(st.sampled_from(["elite", "infiltrator"]), unique=True),
)


@settings(max_examples=150)
@given(
    NAMES,
    NAMES,
    st.tuples(st.just("army"), st.lists(REGIMENTS | OTHERS, min_size=1, max_size=4))
    | st.tuples(st.just("warband"), st.lists(MODELS, min_size=1, max_size=4)),
)
def test_any_roster_reads_back_unchanged(name, faction, force):
    system, units = force
    roster = Roster(name=name, faction=faction, system=system)
    for text in (exports.as_text(roster, units), csv_text(exports.csv_rows(roster, units))):
        listing = read(text)
        assert (listing.name, listing.faction, listing.system) == (name, faction, system)
        assert listing.unread == []
        assert listing.entries == [
            ListedUnit(u.name, u.cost, u.size, set(u.tags), u.glory, u.champion, u.standard)
            for u in units
        ]


@pytest.mark.django_db
@pytest.mark.parametrize("original", [BUILDER_TEXT, COMPANION], ids=["army", "warband"])
@pytest.mark.parametrize("extension", ["txt", "csv"])
def test_a_download_imports_back(referee, imported, original, extension):
    roster = imported(original)
    text = referee.get(f"/rosters/{roster.pk}/roster.{extension}").text
    assert facts(imported(text)) == facts(roster)
    assert "Nothing changes" in paste(referee, text, roster).text


@pytest.mark.django_db
def test_names_stay_text_in_cells_and_file_names(watcher):
    roster = UnitFactory(name="=SUM(1)", roster=RosterFactory(name='../"Гарем"\r\nX: y')).roster
    response = watcher.get(f"/rosters/{roster.pk}/roster.csv")
    assert "'=SUM(1)," in response.text
    assert response["Content-Disposition"].endswith("%D0%BC-X-y.csv")


def test_a_rosters_workbook_reads_back(referee):
    roster = RosterFactory(system="warband")
    UnitFactory(
        roster=roster, name="=Azeb", cost=Decimal("1035.5"), size=1, glory=2, tags=["elite"]
    )
    (entry,) = read(referee.get(f"/rosters/{roster.pk}/roster.xlsx").content).entries
    assert (entry.name, entry.cost, entry.glory) == ("=Azeb", Decimal("1035.5"), 2)
