"""A random game gives the same result played cleanly, and with a slip that is corrected later.

The slips are made from each correction's own declaration, so a new kind needs nothing added here.
"""

from collections import Counter
from contextlib import suppress
from itertools import chain
from random import Random

import pytest

from scoring import autoplay
from scoring.engine import units
from scoring.engine.amending import act_id, recorded_answers
from scoring.engine.correcting import offered
from scoring.engine.ending import BattleEnded
from scoring.engine.events import Also
from scoring.engine.game import replay
from scoring.engine.log_lines import told
from scoring.engine.prompts import read_tap
from scoring.engine.records import record_of
from scoring.engine.ruling import decide, start
from scoring.engine.state import END
from scoring.engine.sums import score_by_turn
from scoring.engine.taps import Refused
from scoring.mechanics.treasure import Treasure
from scoring.mechanics.turns import PLAY, REPLY
from scoring.scenarios import BUILT_IN
from tests.scoring.playing import rare_moves, setup_of, usual_units

MOST_GAMES, ENOUGH = 150, 6
SEEDS_THERE_AND_BACK = 3


def tapped(game, move, seed):
    actor, do, values = move
    return game.extended([decide(game, actor, do, values, random=Random(seed))])


def eventful(game, random):
    """Now and then, the fall of a unit that has a question beside it, such as a bearer."""
    state = game.state
    yield from rare_moves(game)
    for id, field in units.unit_fields(state).items() if random.random() < 0.3 else ():
        for button in units.unit_buttons(state, state.setup.units[id])[-1:]:
            do, values = read_tap(button.tap)
            option = random.choice([field.options[0], random.choice(field.options)])
            yield "referee", do, values | {field.name: [option.value]}


def clean_game(scenario, random, red=None):
    """The game up to its final sums, and the move behind each entry after the first."""
    game, moves = replay([start(setup_of(scenario, red))]), []
    while game.state.step != END:
        for move in chain(eventful(game, random), autoplay.moves(game, random)):
            with suppress(Refused):
                game = tapped(game, move, len(moves))
                moves.append(move)
                break
    return game, moves


def other_moves(game, random):
    """What could have been tapped by mistake."""
    for _ in range(40):
        yield from eventful(game, random)
        yield from (move for move in autoplay.moves(game, random) if move[0] == "referee")


def kinds(entry_or_act):
    return [type(event) for event in entry_or_act.events]


def acts_of_kind(game, correction):
    return [a for a in game.story() if recorded_answers(correction, a, game.state) is not None]


def acts_at(game, number, correction):
    acts = (act for act in game.story() if act.key[0] == number)
    return [(a, r) for a in acts if (r := recorded_answers(correction, a, game.state)) is not None]


def has_several_acts(entry):
    return Also in kinds(entry)


def slips_within(clean, move, act, truth, random):
    """For a tap that made several acts: the same tap, with one answer left out or misheard."""
    (number, place), (actor, do, values) = act.key, move
    before = clean.as_at(number - 1)
    others = [a.events for a in clean.story() if a.key[0] == number and a != act]
    forms = units.unit_forms(before.state, before.state.setup.units[values["unit"][0]])
    for field in forms[0].fields:
        heard = [random.choice(field.options).value] if field.name in truth and not place else []
        with suppress(Refused):
            slipped = tapped(before, (actor, do, values | {field.name: heard}), 0)
            made = [a for a in slipped.story() if a.key[0] == number]
            if place and [a.events for a in made] == others and act.step in (PLAY, REPLY):
                yield "missed", slipped, number - 1, truth | {"missed": "yes"}
            elif not place and made[0].events[0] != act.events[0]:
                yield "misheard", slipped, number - 1, truth | {"act": act_id(made[0])}


def slips(clean, moves, do, correction, random):
    """The game just after a slip, the first move that follows, and the form that puts it right."""
    entries = Counter(act.key[0] for act in acts_of_kind(clean, correction))
    # A private claim is its owner's to make, so the referee has no slip to make in it.
    numbers = [n for n, acts in entries.items() if acts == 1 and moves[n - 2][0] == "referee"]
    if not numbers:
        return
    number = random.choice(numbers)
    before, ((act, truth),) = clean.as_at(number - 1), acts_at(clean, number, correction)
    truth |= {"turn": str(act.belongs_to)}
    if has_several_acts(clean.entries[number - 1]):
        if act.key[1] or isinstance(act.events[0], correction.kinds):
            yield from slips_within(clean, moves[number - 2], act, truth, random)
        return
    # The form asks for a turn and no finer time, so a missed fact goes at the end of its play.
    if correction.removable and (act.step in (PLAY, REPLY) or do.startswith(f"{act.step}.")):
        yield "missed", before, number - 1, truth | {"missed": "yes"}
    for move in other_moves(before, random):
        with suppress(Refused):
            slipped = tapped(before, move, random.random())
            found = acts_at(slipped, number, correction)
            if len(found) != 1 or has_several_acts(slipped.entries[-1]):
                continue
            ((wrong, heard),) = found
            line = {"act": act_id(wrong)}
            if correction.removable:
                yield "made up", slipped, number - 2, line | {"never": "yes"}
            beside = not isinstance(act.events[0], correction.kinds)
            comparable = (
                wrong.events[0] == act.events[0] if beside else kinds(wrong)[0] is kinds(act)[0]
            )
            if not correction.removable:
                comparable &= all(heard[name] == truth[name] for name in correction.about)
            if comparable and not heard.items() <= truth.items():
                yield "misheard", slipped, number - 1, line | truth
                return
    # A step's last tap may sum up several others, as a count of Objectives does.
    if do.endswith(".recount"):
        field = random.choice(correction.fields)
        heard = {field.name: [random.choice(field.options).value]}
        with suppress(Refused):
            now = clean.as_at(number)
            move = "referee", do, heard | {"turn": [truth["turn"]], "reason": ["A slip"]}
            yield (
                "misheard",
                now.extended([autoplay.agreeing(now, move, random)]),
                number - 1,
                truth,
            )


def twin(clean, moves, slipped, resume, do, form, random):
    """Play on from the slip with the same taps, correct it some way on, and play to the end.

    The slip must be noticed by the time that it stops a true report from being entered.
    """
    game, at = slipped, resume
    for _ in range(random.choice([8, 25, 200])):
        if at == len(moves) or not same_place(game, clean.as_at(at + 1)):
            break
        try:
            after = tapped(game, moves[at], at)
        except Refused:
            break
        if loses_an_answer(after.entries[-1], clean.entries[at + 1]):
            break
        game, at = after, at + 1
    late = game.state.turn - slipped.moments[-2].state.turn
    game = corrected(game, do, form, random)
    for index in range(at, len(moves)):
        game = tapped(game, moves[index], index)
    return game, late


def same_place(game, clean):
    return (game.state.turn, game.state.step) == (clean.state.turn, clean.state.step)


def loses_an_answer(entry, true_entry):
    """Whether the slip hid a question or changed a die, so that the truth was never entered."""
    first, true_first = entry.events[0], true_entry.events[0]
    differs = any(
        getattr(first, n, None) != getattr(true_first, n, None)
        for n in ("dice", "holds", "unit", "by")
    )
    return differs or kinds(entry) != kinds(true_entry)


def outcome(game):
    turns = [str(score) for score in score_by_turn(game.state)]
    state = tapped(game, ("referee", "end.finish", {}), 0).state
    feats = [record_of(state, side) for side in ("red", "blue")]
    return turns, str(state.result.score), state.result.winner, state.result.how, feats


def corrected(game, do, form, random):
    values = {name: [value] for name, value in (form | {"reason": "A slip"}).items()}
    return game.extended([autoplay.agreeing(game, ("referee", do, values), random)])


def there_and_back(game, do, correction, act, random):
    """The game after a wrong correction of the act and a second that puts it back, or None."""
    truth = recorded_answers(correction, act, game.state) | {"turn": str(act.belongs_to)}
    # Only a player can claim a secret Deed, so the referee cannot put one back.
    if getattr(act.events[0], "victims", ()):
        return None
    wrong = {"never": "yes"}
    others = [f for f in correction.fields if f.name not in correction.about]
    if others and (not correction.removable or random.random() < 0.5):
        field = random.choice(others)
        values = [o.value for o in field.options] or range(field.low, field.high + 1)
        wrong = {field.name: str(random.choice(values))}
    try:
        game = corrected(game, do, truth | wrong | {"act": act_id(act)}, random)
    except Refused:
        return None
    put_in = game.entries[-1].events[0].act
    return corrected(
        game, do, truth | ({"act": act_id(put_in)} if put_in else {"missed": "yes"}), random
    )


@pytest.mark.slow
@pytest.mark.parametrize("scenario", BUILT_IN, ids=lambda s: f"{s.key}-{s.system}")
def test_a_wrong_correction_that_is_corrected_back_leaves_the_game_as_it_was(scenario):
    tried = restored = 0
    for seed in range(SEEDS_THERE_AND_BACK):
        random = Random(seed)
        clean, _ = clean_game(scenario, random)
        for do, correction in offered(clean.state).items():
            acts = [
                a
                for a in acts_of_kind(clean, correction)
                if isinstance(a.events[0], correction.kinds)
            ]
            for act in random.sample(acts, min(len(acts), 3)):
                if game := there_and_back(clean, do, correction, act, random):
                    log = seed, *(line.text for line in told(game, 2))
                    assert game.state.step == END, log
                    assert outcome(game) == outcome(clean), log
                    tried += 1
                    restored += any(not change.was for change in game.entries[-1].events[0].later)
    assert tried
    # In the plainer scenarios few facts hang on others, so nothing may need restoring.
    assert restored or not scenario.mechanic(Treasure)


@pytest.mark.slow
@pytest.mark.parametrize("scenario", BUILT_IN, ids=lambda s: f"{s.key}-{s.system}")
def test_a_corrected_slip_gives_the_game_that_would_have_been(scenario):
    compared, turns_later, met = Counter(), Counter(), set()
    for seed in range(MOST_GAMES):
        random = Random(seed)
        # Where the usual forces seldom check Morale, a small one soon does.
        small = usual_units("red", scenario.system)[:3] if seed > 20 and seed % 2 else None
        clean, moves = clean_game(scenario, random, small)
        for do, correction in offered(clean.state).items():
            if any(
                clean.entries[a.key[0] - 1].by == "referee" for a in acts_of_kind(clean, correction)
            ):
                met.add(do)
            if compared[do] >= ENOUGH and turns_later[do]:
                continue
            for how, slipped, resume, form in list(slips(clean, moves, do, correction, random))[
                -3:
            ]:
                if how != "misheard" and slipped.state.last(BattleEnded):
                    continue
                game, late = twin(clean, moves, slipped, resume, do, form, random)
                assert outcome(game) == outcome(clean), (seed, do, how, form)
                compared[do] += 1
                # What happens only once the last turn is played has no later turn to wait for.
                turns_later[do] += late > 0 or correction.first_turn > 1
        if seed > 5 and all(compared[do] >= ENOUGH and turns_later[do] for do in met):
            return
    pytest.fail(f"Too few slips were tried: {compared} of {met}, and {turns_later} turns later")
