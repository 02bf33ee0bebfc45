"""What a warband's list states of its campaign: experience, scars, injuries, skills and banks."""

import json

import pytest

from rosters.importers import read
from tests.rosters.forms import current, paste, submit
from tests.rosters.lists import COMPANION, new_recruit, selection

VETERAN = selection(
    "Prophet",
    "model",
    90,
    selection("Staff", "upgrade"),
    selection("Experience", "upgrade", number=4),
    selection("Scar(s)", "upgrade"),
    selection("Limp", "upgrade", group="Advancement::Injuries"),
    selection("Keen Eye", "upgrade", group="Advancement::Skills::Ranged"),
    currency="Ducats",
)


def companion_after_a_battle():
    root = json.loads(COMPANION) | {"ducat-bank": 12, "glory-bank": 3}
    root["models"][0]["injuries"] = [{"injury-name": "Limp"}]
    root["models"][0]["advancements"] = [{"advancement-name": "Keen Eye"}]
    return json.dumps(root)


def test_new_recruit_states_a_career_apart_from_kit():
    (entry,) = read(new_recruit(VETERAN)).entries
    assert entry.kit == ["Staff"]
    assert entry.career == {
        "experience": 4,
        "scars": 1,
        "injuries": ["Limp"],
        "skills": ["Keen Eye"],
    }


@pytest.mark.parametrize(
    ("name", "read_as"), [("", "Ash"), ("Unnamed list", "Ash"), ("Own", "Own")]
)
def test_a_roster_with_no_name_takes_its_forces(name, read_as):
    root = json.loads(new_recruit(VETERAN, name=name))
    root["roster"]["forces"][0]["customName"] = "Ash"
    assert read(json.dumps(root)).name == read_as


@pytest.mark.django_db
def test_what_a_list_states_outlasts_an_edit_and_not_the_next_list(referee, imported):
    roster = imported(companion_after_a_battle())
    submit(referee, referee.get(f"/rosters/{roster.pk}/edit/"), r0_cost="125")
    roster.refresh_from_db()
    assert (roster.stated, roster.revision) == ({"ducats": 12, "glory": 3}, 2)
    assert current(roster)[0].stated == {"injuries": ["Limp"], "skills": ["Keen Eye"]}
    submit(referee, paste(referee, "Sister Oda - 120 ducats", roster))
    roster.refresh_from_db()
    assert (roster.stated, roster.revision, current(roster)[0].stated) == ({}, 3, {})
