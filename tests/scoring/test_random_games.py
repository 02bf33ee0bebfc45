"""What holds in any game of any scenario, built in or a club's own. Every game is seeded."""

from contextlib import suppress
from functools import cache
from random import Random

import pytest
from msgspec.structs import replace

from scoring import autoplay, codec
from scoring.engine.correcting import forms_from
from scoring.engine.ending import BattleEnded
from scoring.engine.events import Revealed, Sealed
from scoring.engine.forces import SIDES, SYSTEMS, enemy
from scoring.engine.game import replay
from scoring.engine.mechanic import commands_of
from scoring.engine.presence import missing
from scoring.engine.prompts import read_tap
from scoring.engine.ruling import decide, find_command, objections, start
from scoring.engine.scenario import Mechanics, Scenario
from scoring.engine.settings import changed, settings_of
from scoring.engine.story import retold
from scoring.engine.sums import score, score_by_turn
from scoring.engine.taps import Refused
from scoring.engine.units import unit_fields
from scoring.engine.view import View, private, view
from scoring.mechanics import CATALOGUE, Length, Turns, Unforeseen
from scoring.mechanics.casualties import is_out
from scoring.mechanics.treasure import Treasure, TreasureMoved
from scoring.scenarios import BUILT_IN
from tests.scoring.playing import rare_moves, setup_of, unit

pytestmark = pytest.mark.slow
GAMES = 6
HOUSE_SCENARIOS = 60
JUNK = "", "0", "1", "-1", "13", "red", "r1", "b2", "yes", "out", "app", "\0", "💥", "9" * 30, "NaN"
every_scenario = pytest.mark.parametrize("scenario", BUILT_IN, ids=lambda s: f"{s.key}-{s.system}")

FORCES = {
    "army": [
        None,
        [unit("General", 100, "general")],
        [unit("General", 0, "general"), unit("Gun", 85, "war_machine", size=3)],
        [
            unit("Lord", 650, "general", "monster"),
            unit("Giant", 400, "monster", size=2),
            unit("Chariot", 130, "chariot", size=2),
            unit("Guard", 200, "regiment", size=20, standard=True),
        ],
    ],
    "warband": [
        None,
        [unit("Loner", 100, "leader", "elite")],
        [unit("Sergeant", 40, "leader"), unit("Yeoman", 90, size=3)],
        [unit("Captain", 90, "leader", "elite"), unit("Knight", 400, "elite", size=4)],
    ],
}


def undone(game):
    values = {"entry": [str(game.latest.newest)]}
    return game.extended([decide(game, "referee", "undo", values, random=Random())])


def rough_game(scenario, random):
    """With odd forces, corrections, early ends, undoing and reopening along the way."""
    red, blue = random.choices(FORCES[scenario.system], (3, 1, 1, 1), k=2)
    game = replay([start(setup_of(scenario, red, blue))])
    while not game.state.over:
        for move in rare_moves(game):
            game = game.extended([decide(game, *move, random=random)])
        game = autoplay.play_one(game, random, mischief=0.25)
        if random.random() < 0.08 and game.latest.newest:
            game = undone(game)
        if game.state.over and random.random() < 0.3:
            reason = {"reason": ["A dispute"]}
            game = game.extended([decide(game, "referee", "end.reopen", reason, random=random)])
    return game


@cache
def games_of(scenario):
    return [rough_game(scenario, Random(seed)) for seed in range(GAMES)]


def moments(game, every=1):
    return (game.as_at(version) for version in range(1, game.version + 1, every))


def all_that_is_shown(game, actor):
    seen = view(game, actor)
    computed = [name for name in vars(View) if not name.startswith("_")]
    shown = {name: getattr(seen, name) for name in computed if not callable(getattr(seen, name))}
    cards = {id: seen.unit_forms(id) for id in game.state.setup.units}
    return shown | cards | {side: (seen.rows(side), seen.force_notes(side)) for side in SIDES}


def stored_and_read(game):
    return replay(
        replace(entry, events=codec.decode_events(codec.encode(entry.events)))
        for entry in game.entries
    )


def assert_sums_add_up(game):
    for sums in [score(game.state), *score_by_turn(game.state)]:
        for sheet in (sums.red, sums.blue):
            assert sum(line.points for line in sheet.lines) * sheet.factor == sheet.total


@every_scenario
def test_a_game_can_be_finished_from_anywhere(scenario):
    for seed, game in enumerate(games_of(scenario)):
        for moment in moments(game, every=11):
            assert moment.state.over or autoplay.play_out(moment, Random(seed)).state.result


@every_scenario
def test_the_stored_log_replays_to_the_live_state(scenario):
    for game in games_of(scenario):
        assert stored_and_read(game) == game


@every_scenario
def test_an_undo_restores_all_but_what_was_revealed(scenario):
    for game in games_of(scenario):
        for moment in moments(game):
            if moment.entries[-1].undoable:
                before, after = moment.moments[-2], undone(moment).latest
                assert after.vault == before.vault
                assert replace(after.state, shown={}) == replace(before.state, shown={})
                assert after.state.shown == moment.state.shown


@every_scenario
def test_the_score_lines_add_up_and_the_result_follows_them(scenario):
    for game in games_of(scenario):
        for moment in moments(game, every=5):
            assert_sums_add_up(moment)
        if result := game.state.result:
            assert result.score == score(replace(game.state, result=None))
            assert result.how not in ("points", "stopped") or result.winner == result.score.leader


@pytest.mark.parametrize(
    "scenario", [s for s in BUILT_IN if s.mechanic(Treasure)], ids=lambda s: f"{s.key}-{s.system}"
)
def test_the_treasure_is_only_ever_given_to_a_unit_that_is_in_the_battle(scenario):
    moves = set()
    for game in games_of(scenario):
        for state, _, _ in game.moments:
            moved, called = state.last(TreasureMoved), state.last(BattleEnded)
            # A wipe-out that is recorded directly takes a side out without moving the treasure.
            if moved and moved.bearer and not (called and called.how == "wiped_out"):
                assert not is_out(state, moved.bearer)
                assert moved.bearer not in missing(state)
                moves.add(moved.how)
    assert moves >= {"found", "ruled"}


@every_scenario
def test_the_log_reads_as_sentences(scenario):
    for game in games_of(scenario):
        for line in view(game, None).log:
            assert line.text[0].isupper()
            assert line.text.endswith(".")
            assert "None" not in line.text
            assert ".." not in line.text


@every_scenario
def test_a_correction_sent_from_a_log_line_unchanged_changes_nothing(scenario):
    tried = 0
    for game in games_of(scenario)[:4]:
        playing = game.as_at(game.version - 1)
        for forms in forms_from(playing, range(playing.version + 1)).values():
            for form in forms:
                do, values = read_tap(form.buttons[0].tap)
                values |= {field.name: list(field.present) for field in form.fields}
                assert refusal_of(playing, "referee", do, values | {"reason": ["None"]})
                tried += 1
    assert tried


@every_scenario
def test_the_story_retells_to_the_present_facts(scenario):
    for game in games_of(scenario):
        for moment in moments(game, every=3):
            state = moment.state
            if not any(event.about_the_result for e in moment.entries for event in e.events):
                told = retold(moment.story(), state)
                assert (told.facts, told.as_of) == (state.facts, state.as_of)


def refusal_of(game, actor, do, values):
    """The message, or None once the tap is shown to leave a game that can be drawn."""
    try:
        after = game.extended([decide(game, actor, do, values, random=Random(0))])
    except Refused as refusal:
        return refusal.message
    assert view(after, actor, log=1).log[0].text
    assert view(after, actor, log=1).prompt or after.state.over or actor != "referee"
    return None


def offers(game):
    """Every form on the screens, with who sees it."""
    seen = view(game, "referee", log=1)
    panels = [("referee", panel) for panel in seen.prompt + seen.extras]
    panels += [(side, panel) for side in SIDES for panel in private(game, side).panels]
    for actor, panel in panels:
        yield from ((actor, form.buttons, form.fields) for form in panel.forms)
    yield from (("referee", form.buttons, form.fields) for form in seen.corrections + seen.desk)
    yield "referee", seen.endings, ()
    for row in seen.rows("red") + seen.rows("blue"):
        card = seen.unit_forms(row.unit.id)
        assert row.has_card == bool(card)
        yield from (("referee", form.buttons, form.fields) for form in card)
        if row.unit.id not in unit_fields(game.state):
            yield "referee", row.buttons, ()


@every_scenario
def test_every_button_works_or_is_refused_in_words(scenario):
    for game in games_of(scenario)[:2]:
        for moment in moments(game, every=4):
            for actor, buttons, fields in offers(moment):
                for button in buttons:
                    message = refusal_of(moment, actor, *read_tap(button.tap))
                    # With no question beside it, only playing on can turn out to be impossible.
                    if message and not fields:
                        assert button.do == "end.resume", (button, message)
                    assert message is None or message.endswith(".")


@every_scenario
def test_junk_is_only_ever_refused(scenario):
    random = Random(0)
    mechanics = [
        *scenario.mechanics,
        *(find_command(setup_of(scenario), do)[0] for do in ("end.stop", "desk.note")),
    ]
    commands = [f"{m.key}.{name}" for m in mechanics for name in commands_of(type(m))]
    commands += [f"{m.key}.{name}" for m in mechanics for name in ("correct", "recount")]
    commands += ["undo", "", ".", "end.prompt", "nothing.here"]
    for game in games_of(scenario)[:2]:
        good = {}
        for moment in moments(game, every=2):
            for _, buttons, fields in offers(moment):
                for button in buttons:
                    good |= read_tap(button.tap)[1]
                for field in fields:
                    good[field.name] = [option.value for option in field.options[:1]] or ["1"]
            for do in commands:
                values = good | {
                    name: [random.choice(JUNK)] for name in good if random.random() < 0.3
                }
                message = refusal_of(moment, random.choice(["referee", *SIDES]), do, values)
                assert message != ""


def with_another_secret(game, side, random):
    """The game as far as a side's last seal, and the same with a different choice sealed."""
    seals = [e for e in game.entries if isinstance(e.events[0], Sealed) and e.by == side]
    if not seals:
        return None
    entry = random.choice(seals)
    before = game.as_at(entry.number - 1)
    for _ in range(20):
        for actor, do, values in autoplay.moves(before, random):
            with suppress(Refused):
                other = decide(before, actor, do, values, random=random)
                if actor == side and isinstance(other.events[0], Sealed) and other != entry:
                    return game.as_at(entry.number), before.extended([other])
    return None


@pytest.mark.parametrize(
    "scenario",
    [s for s in BUILT_IN if any(hasattr(m, "seal") for m in s.mechanics)],
    ids=lambda s: f"{s.key}-{s.system}",
)
def test_games_that_differ_only_in_a_secret_look_the_same_until_the_reveal(scenario):
    compared = 0
    for seed, game in enumerate(games_of(scenario)):
        keepers = sorted({side for side, _ in game.state.sealed}) or SIDES
        random, side = Random(seed), keepers[seed % len(keepers)]
        twins = with_another_secret(game, side, random)
        while twins and not twins[0].state.over:
            for actor in (enemy(side), None, "referee"):
                assert all_that_is_shown(twins[0], actor) == all_that_is_shown(twins[1], actor)
            compared += 1
            twins = one_more_tap(twins, side, random)
    assert compared > 10


def one_more_tap(twins, keeper, random):
    """Both games after the same tap by somebody else, or None once a reveal shows a difference."""
    for _ in range(50):
        for actor, do, values in autoplay.moves(twins[0], random, mischief=0.1):
            if actor == keeper and do.split(".")[1] != "seal":
                continue
            first, second = (answer(game, actor, do, values) for game in twins)
            if isinstance(first, str):
                assert first == second
            elif first != second and any(
                isinstance(e, Revealed) and e.side == keeper for e in first.events
            ):
                return None
            else:
                assert first == second
                return [game.extended([first]) for game in twins]
    raise AssertionError("no tap was accepted")


def answer(game, actor, do, values):
    try:
        return decide(game, actor, do, values, random=Random(game.version))
    except Refused as refusal:
        return refusal.message


def any_value(setting, random):
    match setting.kind:
        case "switch":
            return random.choice(["yes", "no"])
        case "number":
            low, high = setting.low, setting.high
            return str(random.choice([low, high, random.randint(low, high)]))
        case "choice":
            return random.choice(list(setting.choices))
        case "lines":
            return "\n".join(f"Deed {random.randrange(99)}" for _ in range(random.randrange(3)))
        case "text":
            return random.choice(["", "0", "2", "1, 0, 3"])


def house_scenario(random):
    system = random.choice(list(SYSTEMS))
    kept = []
    for usual in CATALOGUE:
        if isinstance(usual, Length | Turns) or random.random() < 0.7:
            for _ in range(4):
                settings = [one for one in settings_of(usual) if random.random() < 0.5]
                mechanic = changed(usual, {one.key: [any_value(one, random)] for one in settings})
                trial = Scenario("house", "Ours", system, "", Mechanics([*kept, mechanic]))
                if set(trial.problems()) <= {"A scenario needs turns."}:
                    kept.append(mechanic)
                    break
    return Scenario("house", "Ours", system, "", Mechanics(kept))


def test_any_valid_house_scenario_can_be_played_to_the_end():
    used = set()
    for seed in range(HOUSE_SCENARIOS):
        random = Random(seed)
        scenario = house_scenario(random)
        if scenario.problems():
            continue
        used |= scenario.by_key.keys()
        assert codec.decode_scenario(codec.encode(scenario)) == scenario
        game = rough_game(scenario, random)
        assert stored_and_read(game) == game
        assert_sums_add_up(game)
        for moment in [*moments(game, every=15), game]:
            assert all_that_is_shown(moment, "referee")["where"]
    assert used == {mechanic.key for mechanic in CATALOGUE}


@pytest.mark.parametrize(
    ("mechanics", "problem"),
    [
        ([Length(), Unforeseen()], "A scenario needs turns."),
        ([Turns()], "Turns needs Length, which is switched off."),
        ([Turns(), Length()], "Turns needs Length to come first."),
        ([Length(), Length(), Turns()], "A mechanic is listed twice."),
    ],
)
def test_a_combination_that_cannot_work_is_refused_with_the_reason(mechanics, problem):
    scenario = Scenario("house", "Ours", "warband", "", Mechanics(mechanics))
    assert objections(setup_of(scenario)) == [problem]
