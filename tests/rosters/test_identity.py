"""A fighter's record follows the fighter, whatever a newer list calls it or charges for it."""

import json
import random

import pytest

from games.models import Appearance, Game
from rosters.importers import read
from rosters.matching import Matching
from tests import tables
from tests.rosters.forms import current, facts, fields, paste, submit
from tests.rosters.lists import new_recruit, selection

pytestmark = pytest.mark.django_db


def fielded(roster):
    """Give each of its units a finished game, in which the first was taken out."""
    game = Game.objects.first() or tables.worked("T3", tables.rosters())
    game.seats.filter(side="red").update(roster=roster)
    for number, unit in enumerate(current(roster)):
        feats = {} if number else {"out": 1}
        Appearance.objects.create(game=game, unit=unit, outcome="win", feats=feats)
    return current(roster)


def azebs(*costs):
    return "\n".join(f"Azeb - {cost} ducats" for cost in costs)


def built(*lines):
    """A New Recruit warband, from each line's id, name, number of models and cost of one."""
    return new_recruit(
        *(
            selection(name, "model", number * cost, number=number, currency="Ducats", id=line_id)
            for line_id, name, number, cost in lines
        )
    )


def answer(client, page, answers):
    return submit(client, page, **{f"unit-{unit.pk}": line for unit, line in answers.items()})


def save(client, preview, **changes):
    assert "Check the list" in preview.text
    assert submit(client, preview, **changes).status_code == 302


def test_re_equipped_namesakes_are_asked_about_with_their_records(referee, imported):
    roster = imported(azebs(30, 35))
    first, second = fielded(roster)
    question = paste(referee, azebs(35, 50), roster)
    assert "1 game · Taken out: 1" in question.text
    assert submit(referee, question).status_code == 422
    assert "has only 1 like this" in answer(referee, question, {first: 0}).text
    save(referee, answer(referee, question, {first: 0, second: 1}))
    assert [(u, u.name, u.cost) for u in current(roster)] == [
        (first, "Azeb 1", 35),
        (second, "Azeb 2", 50),
    ]


@pytest.mark.parametrize("survivor", ["Azeb - 30 ducats", "Favoured Azeb - 30 ducats"])
def test_the_dead_mans_record_does_not_go_to_the_survivor(referee, imported, survivor):
    roster = imported(azebs(30, 35))
    dead, alive = fielded(roster)
    question = paste(referee, survivor, roster)
    assert submit(referee, question).status_code == 422
    save(referee, answer(referee, question, {dead: "gone", alive: 0}))
    assert current(roster) == [alive]


@pytest.mark.parametrize(
    ("before", "after", "places"),
    [
        (azebs(30, 35), azebs(35, 30), [1, 0]),
        (azebs(30, 30), azebs(40, 40, 40), [0, 1]),
        (azebs(30), "Favoured Azeb - 60 ducats", [0]),
        (azebs(30, 35), "Azeb 2 - 30 ducats\nAzeb 1 - 35 ducats", [1, 0]),
    ],
)
def test_nothing_is_asked_where_there_is_no_doubt(referee, imported, before, after, places):
    roster = imported(before)
    units = fielded(roster)
    save(referee, paste(referee, after, roster))
    assert [current(roster).index(unit) for unit in units] == places


def test_a_promotion_beside_a_recruit_is_asked_about(referee, imported):
    roster = imported(azebs(30))
    [veteran] = fielded(roster)
    question = paste(referee, "Azeb - 30 ducats\nFavoured Azeb - 30 ducats", roster)
    assert fields(question)[f"unit-{veteran.pk}"] == ""
    save(referee, answer(referee, question, {veteran: 1}))
    assert current(roster)[1] == veteran


def test_a_builders_id_settles_it(referee, imported):
    roster = imported(built(("a", "Azeb", 1, 30), ("b", "Azeb", 1, 35), ("c", "Azeb", 1, 40)))
    a, b, c = fielded(roster)
    newer = built(("d", "Azeb", 1, 30), ("c", "Azeb", 1, 35), ("b", "Favoured Azeb", 1, 40))
    save(referee, paste(referee, newer, roster))
    recruit, *veterans = current(roster)
    assert (veterans, recruit.name) == ([c, b], "Azeb 4")
    save(referee, paste(referee, built(("a", "Azeb", 1, 99)), roster))
    assert current(roster) == [a]


def test_a_list_built_afresh_is_matched_by_name(referee, imported):
    roster = imported(built(("a", "Azeb", 1, 30)))
    units = fielded(roster)
    save(referee, paste(referee, built(("z", "Azeb", 1, 35)), roster))
    assert (current(roster), current(roster)[0].builder_id) == (units, "z")


def test_a_stack_that_shrinks_asks_who_left(referee, imported):
    roster = imported(built(("a", "Trooper", 3, 30)))
    one, two, three = fielded(roster)
    question = paste(referee, built(("a", "Trooper", 2, 30)), roster)
    assert submit(referee, question).status_code == 422
    save(referee, answer(referee, question, {two: "gone"}))
    assert current(roster) == [one, three]
    save(referee, paste(referee, built(("a", "Trooper", 3, 30)), roster))
    assert [unit.name for unit in current(roster)] == ["Trooper 1", "Trooper 3", "Trooper 4"]


def test_a_model_promoted_out_of_a_refilled_stack_is_asked_about(referee, imported):
    roster = imported(built(("a", "Trooper", 2, 30)))
    one, two = fielded(roster)
    newer = built(("a", "Trooper", 2, 30), ("b", "Exalted Trooper", 1, 30))
    save(referee, answer(referee, paste(referee, newer, roster), {one: 2, two: 0}))
    assert current(roster)[0::2] == [two, one]


def test_a_recruit_does_not_inherit_a_former_namesakes_record(referee, imported):
    roster = imported("Captain - 90 ducats\nAzeb - 30 ducats")
    _, dead = fielded(roster)
    save(referee, paste(referee, "Captain - 90", roster))
    question = paste(referee, "Captain - 90\nAzeb - 30", roster)
    assert submit(referee, question).status_code == 422
    save(referee, answer(referee, question, {dead: "gone"}))
    assert dead not in current(roster)


def test_a_newer_lists_recruit_can_be_a_former_unit(referee, imported):
    roster = imported("Captain - 90 ducats\nAzeb - 30 ducats")
    _, azeb = fielded(roster)
    save(referee, paste(referee, "Captain - 90", roster))
    preview = paste(referee, "Captain - 90\nYusuf - 30", roster)
    assert "Was Azeb (1 game)" in preview.text
    save(referee, preview, r1_unit=azeb.pk)
    assert (current(roster)[1], current(roster)[1].name) == (azeb, "Yusuf")


def test_a_former_unit_is_brought_back(referee, imported):
    roster = imported("Baron, General - 90\nDuke - 80\n10 Eels, standard - 50")
    baron, duke, eels = current(roster)
    before, edit = facts(roster), f"/rosters/{roster.pk}/edit/"
    submit(referee, referee.get(edit), r0_remove="on", r1_kind="general", r2_remove="on")
    submit(referee, referee.get(edit), **{f"former-{u.pk}": "back" for u in (baron, eels)})
    assert current(roster) == [duke, baron, eels]
    assert (current(roster)[1].tags, facts(roster)[2]) == (["character"], before[2])


def test_a_unit_that_was_taken_for_a_recruit_is_joined_to_its_record(referee, imported):
    roster = imported(azebs(30))
    [azeb] = fielded(roster)
    save(referee, paste(referee, "Yusuf - 45", roster))
    [yusuf] = current(roster)
    submit(referee, referee.get(f"/rosters/{roster.pk}/edit/"), **{f"former-{azeb.pk}": yusuf.pk})
    assert [(u, u.name, u.cost) for u in current(roster)] == [(azeb, "Yusuf", 45)]


def test_a_name_given_in_the_editor_outlasts_a_newer_list(referee, imported):
    roster = imported(built(("a", "Azeb", 1, 30)))
    submit(referee, referee.get(f"/rosters/{roster.pk}/edit/"), r0_name="Yusuf")
    save(referee, paste(referee, built(("a", "Azeb", 1, 35)), roster))
    assert [(u.name, u.builder_id) for u in roster.units.all()] == [("Yusuf", "a")]


def test_kit_is_kept_where_the_list_gives_it(referee, imported):
    parts = [selection(name, "upgrade") for name in ("Jezzail", "Experience")]
    parts.append(selection("Limp", "upgrade", group="Advancement::Injuries"))
    roster = imported(new_recruit(selection("Azeb", "model", 30, *parts, currency="Ducats")))
    assert current(roster)[0].kit == ["Jezzail"]
    assert "Jezzail" in referee.get(f"/rosters/{roster.pk}/").text
    model = {"name": "Azeb", "cost": {"ducats": 3}, "equipment": [{"equipment-name": "Club"}]}
    assert read(json.dumps({"warband-name": "W", "models": [model]})).entries[0].kit == ["Club"]
    unit = {"id": "eels.x", "name_en": "Eels", "points": 5, "strength": 5}
    unit["equipment"] = [{"name_en": "Spears", "active": True}, {"name_en": "Bows"}]
    [eels] = read(json.dumps({"name": "R", "game": "g", "army": "a", "core": [unit]})).entries
    assert (eels.builder_id, eels.kit) == ("eels.x", ["Spears"])


@pytest.mark.parametrize("damage", ["NaN", "1e999999", "-1"])
def test_a_damaged_question_page_is_refused(referee, imported, damage):
    roster = imported(azebs(30, 35))
    fielded(roster)
    question = paste(referee, azebs(35, 50), roster)
    pending = fields(question)["pending"].replace("50.00", damage)
    assert submit(referee, question, pending=pending).status_code == 400


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_over_a_random_campaign_an_id_is_never_given_the_wrong_record(referee, imported, seed):
    dice, names = random.Random(seed), ["Azeb", "Favoured Azeb", "Sapper"]
    lines = {"captain": ("Captain", 1, 90)}
    roster = imported(built(("captain", *lines["captain"])))
    owners = {"captain": fielded(roster)[0]}
    for _ in range(8):
        for line_id in dice.sample("abcdef", 3):
            lines[line_id] = dice.choice(names), 1, dice.choice([30, 35])
        del lines[line_id]
        text = built(*((line_id, *line) for line_id, line in lines.items()))
        save(referee, paste(referee, text, roster))
        for line_id, unit in zip(lines, current(roster), strict=True):
            assert owners.setdefault(line_id, unit) == unit
        assert len(set(owners.values())) == len(owners)
        assert not Matching(read(text), list(roster.units.all())).doubts
