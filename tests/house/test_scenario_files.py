"""A scenario as a file for another club."""

import json
from io import BytesIO
from random import Random

import pytest
from django.forms import ValidationError

from games.house import scenario_files
from games.models import HouseScenario
from scoring.scenarios import BUILT_IN, built_in
from tests.house.forms import editor, form, saved

OURS = editor(form(built_in("supply_raid", "warband"), title="Überfall 🎲")).scenario
TEXT = scenario_files.written(OURS)


def with_(**changes):
    return json.dumps(json.loads(TEXT) | changes).encode()


def with_mechanic(key, **settings):
    return with_(mechanics=json.loads(TEXT)["mechanics"] | {key: settings})


@pytest.mark.parametrize("source", BUILT_IN, ids=lambda s: f"{s.key}/{s.system}")
def test_any_scenario_comes_back_the_same(source):
    scenario = editor(form(source)).scenario
    assert scenario_files.read(scenario_files.written(scenario).encode()).scenario == scenario


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_the_same(encoding):
    assert scenario_files.read(TEXT.replace("\n", "\r\n").encode(encoding)).scenario == OURS


BAD = [
    (b"", "not a scenario file"),
    (b"\x89PNG\r\n\x1a\n\0\0", "not a scenario file"),
    (b'{"roster": {}}', "not a scenario file"),
    (b'{"a":' + b"[" * 100_000, "not a scenario file"),
    (b" " * 500_001, "over 500 KB"),
    (TEXT.encode()[:200], "damaged or cut off"),
    (with_(version=2, mechanics=7), "newer Table Marshal"),
    (with_(title=7), "damaged .*title"),
    (with_(title="\ud800"), "damaged"),
    (with_(title="x" * 121), "its name. Use at most 120"),
    (with_(system="navy"), "its system"),
    (with_(reminders=["x"] * 31), "its reminders"),
    (with_(mechanics={}), "needs turns"),
    (with_mechanic("magic"), "'magic', which this Table Marshal does not have"),
    (with_mechanic("tally1", slot=2), "'tally1.slot'"),
    (with_mechanic("length", turns=13), "Length, .* from 0 to 12"),
    (with_mechanic("length", turns=10**40), "Length|damaged"),
    (with_mechanic("length", turns=None), "damaged"),
    (with_mechanic("tally2", who="anybody"), "Tally 2, “Who scores it”"),
    (with_mechanic("tally1", rates="lots"), "cannot work.*whole numbers"),
    (with_mechanic("stragglers"), "cannot work. Stragglers needs March"),
]


@pytest.mark.parametrize(("data", "cause"), BAD, ids=[cause for _, cause in BAD])
def test_a_bad_file_is_refused_with_the_cause(data, cause):
    with pytest.raises(ValidationError, match=cause):
        scenario_files.read(data)


def test_any_damage_gives_a_sound_scenario_or_a_message():
    random, outcomes = Random(6), set()
    for _ in range(400):
        data = bytearray(TEXT.encode())
        data[random.randrange(len(data))] = random.choice(b'0179-a"\\{[, \0\xff')
        try:
            outcomes.add(not scenario_files.read(bytes(data)).scenario.problems())
        except ValidationError:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}


def test_a_shared_file_opens_in_the_editor_and_is_not_saved_unread(referee):
    row, _ = saved(referee, form(title='A "bridge"\\/ too far', length__turns=7))
    response = referee.get(f"/scenarios/{row.pk}/share/")
    assert 'filename="A-bridge-too-far.scenario.json"' in response["Content-Disposition"]
    page = referee.post("/scenarios/load/", {"file": BytesIO(response.content)})
    assert 'name="length.turns" type="text" value="7"' in page.text
    assert HouseScenario.objects.count() == 1
    for sent in ({}, {"file": BytesIO(b"hello")}):
        response = referee.post("/scenarios/load/", sent)
        assert (response.status_code, 'id="error-file"' in response.text) == (422, True)
