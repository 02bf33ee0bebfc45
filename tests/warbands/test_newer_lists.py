"""A newer list meets the deaths and promotions that only a campaign knows of."""

from html import unescape

import pytest

from games.roster_pages.namesakes_form import NamesakesForm
from rosters.importers import read
from rosters.matching import Matching
from rosters.models import Unit
from rosters.saving import replace_units
from scoring.warbands.sheet import LEFT
from tests.rosters.forms import current, fields, paste
from tests.warbands.clubs import Phone, campaign_of, opened
from tests.warbands.playing import W1_BLUE
from tests.warbands.test_pages import preview, wounded

TROOP, ELITE, FAVOURED = "Yeoman,40,Troop", "Yeoman,40,Elite", "Favoured Yeoman,40,Troop"


def listing(*lines):
    return "\n".join(["Name,Ducats,Keywords", *lines])


def defaults(lines, fallen=(), elites=()):
    """For Yeomen 1 to 3: the line that each is given, or else the answer that is suggested."""
    units = [Unit(pk=n, name=f"Yeoman {n}", cost=40, tags=[]) for n in (1, 2, 3)]
    matching = Matching(read(listing(*lines), system="warband"), units, fallen, elites)
    form = NamesakesForm(matching)
    given = {unit.pk: index for index, unit in matching.pairs.items()}
    given |= {unit.pk: form.fields[name].initial for name, unit in form.units.items()}
    return [lines[given[n]] if isinstance(given[n], int) else given[n] for n in (1, 2, 3)]


@pytest.mark.parametrize(
    ("lines", "fallen", "elites", "expected"),
    [
        ([TROOP, ELITE], {1}, {2}, ["gone", ELITE, TROOP]),
        ([TROOP, TROOP, ELITE], (), {1}, [ELITE, TROOP, TROOP]),
        ([TROOP, TROOP, ELITE], {1}, {2}, ["", ELITE, TROOP]),
        ([TROOP, TROOP, TROOP], {1}, (), ["", TROOP, TROOP]),
        ([TROOP, TROOP, "Yeoman,55,Elite"], (), {2}, [TROOP, "", TROOP]),
        ([TROOP, TROOP, FAVOURED], (), {2}, [TROOP, FAVOURED, TROOP]),
        ([TROOP, TROOP], {1}, {2}, ["gone", TROOP, TROOP]),
        (["Yeoman 1,40,Troop", "Yeoman 2,40,Troop"], {1}, (), ["gone", "", ""]),
        (["Yeoman 1,45,Elite", "Yeoman 2,40,Troop"], {3}, {2}, ["", "", "gone"]),
    ],
)
def test_no_default_gives_a_line_to_the_dead_or_a_troops_to_the_promoted(
    lines, fallen, elites, expected
):
    assert defaults(lines, fallen, elites) == expected


def test_who_is_who_knows_of_a_campaigns_deaths_and_promotions(club, referee):
    wounded(club)
    club.blue.play(W1_BLUE)
    dead = club.red["Trooper 1"]
    question = paste(referee, listing(f"Trooper,{dead.cost},Troop"), club.red.roster)
    assert fields(question)[f"unit-{dead.id}"] == "gone"
    promoted = club.blue["Heretic 1"]
    lines = (f"Heretic,{promoted.cost},{rank}" for rank in ("Troop", "Elite"))
    question = paste(referee, listing(*lines), club.blue.roster)
    assert fields(question)[f"unit-{promoted.id}"] == "1"
    assert f"Was {promoted.cost:.0f} ducats, Elite" in question.text


@pytest.mark.parametrize("kept", [True, False])
def test_a_death_in_one_campaign_is_put_to_the_others_quartermaster(club, referee, kept):
    other = Phone(campaign_of(*club.rosters), club.red.roster, referee)
    other.clients["player"] = club.red.clients["player"] = referee
    other.tap("opening.open", ducats=0, glory=0)
    wounded(club)
    roster, dead = club.red.roster, club.red["Trooper 1"].id
    replace_units(roster, [unit for unit in current(roster) if unit.pk != dead])
    assert "has a newer list" in preview(club, referee, campaign=other.campaign.pk)
    page = unescape(other.page())
    assert f"Trooper 1 died in {club.campaign.name}" in page
    assert "Accept the list, and let Trooper 1 leave" in page
    if kept:
        back = other.button("back on the list")
        other.tap(back)
        assert "settled" in other.refused(back)
    other.tap(other.button("Accept the list"), ducats=0, glory=0)
    assert other["Trooper 1"].fate == ("" if kept else LEFT)
    for campaign, plays in ((other.campaign, kept), (club.campaign, False)):
        fielded = opened(campaign, *club.rosters).state.setup.red.units
        assert (dead in [unit.source for unit in fielded]) == plays
