"""Players' names, the verdict and the reveal."""

from decimal import Decimal
from random import Random

import pytest

from scoring import autoplay
from scoring.engine.forces import short_names
from scoring.engine.game import replay
from scoring.engine.ruling import start
from scoring.engine.verdicts import headline
from scoring.engine.view import view
from scoring.scenarios import BUILT_IN
from tests.scoring.playing import armies, setup_of, warbands
from tests.scoring.test_saved_games import ENDINGS, entries


@pytest.mark.parametrize(
    ("players", "names"),
    [
        (("Ida Marsh", "Lou"), ["Ida", "Lou"]),
        (("Ida Marsh", "ida Holt"), ["Ida Marsh", "ida Holt"]),
        (("Ida", "Ida"), ["Red", "Blue"]),
    ],
)
def test_a_player_is_called_by_as_much_of_a_name_as_is_needed(players, names):
    assert list(short_names(*players).values()) == names


def test_the_name_follows_a_moved_seat():
    play = armies().to(1)
    assert play.view.prompt[0].forms[0].buttons[0].label == "End Red's turn"
    play.tap("seats.move", red="Ida Marsh", red_id=7)
    assert play.view.prompt[0].forms[0].buttons[0].label == "End Ida's turn"


@pytest.mark.parametrize(
    ("red", "blue", "winner", "how", "words"),
    [
        (24, 11, "red", "points", "Ida beats Lou 24–11"),
        (5, 9, "blue", "conceded", "Lou beats Ida 9–5"),
        (13, 15, "red", "fled", "Ida beats Lou, who fled the field (13–15)"),
        (0, 0, "blue", "conceded", "Lou beats Ida, who conceded (0–0)"),
        (7, 7, None, "points", "Ida and Lou draw 7–7"),
        (7, 2, None, "truce", "Ida and Lou draw by the scenario's rules (7–2)"),
    ],
)
def test_the_verdict_puts_the_winner_first(red, blue, winner, how, words):
    assert headline(short_names("Ida", "Lou"), Decimal(red), Decimal(blue), winner, how) == words


def test_secrets_turn_over_side_by_side_and_the_treasure_comes_last():
    play = warbands("heroes_and_treasure").to(1).falls("Priest", "Commando").to_the_end()
    assert play.view.reveal is None
    reveal = play.finish().view.reveal
    assert (reveal["red"], reveal["blue"]) == (0, 0)
    assert [(s.side, s.label, s.effect, s.red, s.blue) for s in reveal.steps] == [
        ("red", "Mark", "+2", 2, 0),
        ("blue", "Mark", "0", 2, 0),
        ("red", "Mark", "+2", 4, 0),
        ("blue", "Mark", "0", 4, 0),
        ("red", "Asset", "+3", 7, 0),
        ("blue", "Mark", "0", 7, 0),
        ("red", "Deed", "+1", 8, 0),
        ("blue", "Asset", "+3", 8, 3),
        ("red", "The treasure", "× 2", 16, 3),
    ]


def assert_the_reveal_ends_at_the_result(game):
    reveal, score = view(game, None).reveal, game.state.result.score
    last = (reveal, *reveal.steps)[-1]
    assert (last.red, last.blue) == (score.red.total, score.blue.total)
    secret = {"Mark", "Asset", "Priority", "Deed", "The treasure"}
    assert {step.label for step in reveal.steps} <= secret


@pytest.mark.parametrize("name", ENDINGS)
def test_a_released_games_reveal_ends_at_its_result(name):
    assert_the_reveal_ends_at_the_result(replay(entries(name)))


@pytest.mark.parametrize("scenario", BUILT_IN, ids=lambda s: f"{s.key}-{s.system}")
def test_any_games_reveal_ends_at_its_result(scenario):
    for seed in range(4):
        game = autoplay.play_out(replay([start(setup_of(scenario))]), Random(seed))
        assert_the_reveal_ends_at_the_result(game)


def test_a_long_entry_is_a_list():
    play = armies().march(7, 5)
    line = play.tap("stragglers.rest", side="red").view.log[-1]
    assert len(line.items) == len(play.state.setup.red.units) - 1
    assert " ".join(line.items) == line.text
    assert play.view.log[1].items == ()
