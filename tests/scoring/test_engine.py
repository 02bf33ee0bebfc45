"""What the engine gives any mechanic, what it keeps in memory, and games copied from paper."""

import tracemalloc
from decimal import Decimal
from typing import ClassVar

import pytest
from msgspec.structs import replace

from scoring import paper
from scoring.engine.asides import Looked
from scoring.engine.chain import Chain
from scoring.engine.ending import call
from scoring.engine.events import Struck
from scoring.engine.game import Entry
from scoring.engine.mechanic import Absence, Mechanic, Who, command
from scoring.engine.presence import on_table, taking_part
from scoring.engine.records import glory
from scoring.engine.scenario import Mechanics
from scoring.engine.verdicts import how_it_ended
from scoring.mechanics.casualties import FateRecorded
from scoring.scenarios import built_in
from tests.scoring.playing import Play, armies, setup_of


class Dragon(Mechanic, frozen=True, tag="dragon"):
    title: ClassVar[str] = "Dragon"

    def absences(self, state):
        return [("r2", Absence("In reserve", "has not come on yet", takes_part=True))][
            state.turn > 1 :
        ]

    @command(Who.SCORER, "battle")
    def wake(self, state, tap):
        yield call(state, "dragon", tap.get("loser") or None, words="The Dragon wakes.")


def with_a_dragon():
    usual = built_in("pitched_battle", "army")
    return Play(setup_of(replace(usual, mechanics=Mechanics([*usual.mechanics, Dragon()]))))


@pytest.mark.parametrize(("loser", "winner"), [("red", "blue"), ("", "draw")])
def test_a_mechanic_ends_a_game_in_its_own_words(loser, winner):
    play = with_a_dragon().to(2).falls("Boar Boyz").tap("dragon.wake", loser=loser).finish()
    result = play.state.result
    assert play.outcome == (3, 0, winner)
    assert result.why.startswith("The Dragon wakes.")
    assert "scenario's own rules" in how_it_ended(result.winner, result.how)


def test_a_reserve_takes_part_but_is_not_on_the_table_until_it_comes_on():
    play = with_a_dragon().to(1)
    reserve = play.state.setup.units["r2"]
    assert reserve in taking_part(play.state)["red"]
    assert reserve not in on_table(play.state)["red"]
    assert (play.view.rows("red")[1].badges, play.view.rows("red")[1].buttons) == (
        ("In reserve",),
        (),
    )
    play.refuses("has not come on yet", "casualties.record", unit="r2", fate="out")
    assert play.to(2).falls("r2").totals == (0, 1)


@pytest.mark.parametrize("size", [0, 1, 15, 16, 17, 32, 50])
def test_a_chain_holds_what_it_was_changed_to(size):
    first = Chain().changed_to(range(size))
    for wanted in (range(size + 20), range(size // 2), [*range(size), -1], [-1, *range(size)], []):
        assert first.changed_to(wanted).plus("end").items() == (*wanted, "end")
    assert first.items() == tuple(range(size))


@pytest.mark.slow
@pytest.mark.parametrize(
    "event",
    [lambda n: FateRecorded(1, "r2", ("fleeing", "standing")[n % 2]), lambda n: Looked("red")],
    ids=["facts", "asides"],
)
def test_a_full_log_takes_at_most_20_megabytes(event):
    game = armies().to(1).game
    tracemalloc.start()
    full = game.extended(Entry(n, "referee", (event(n),)) for n in range(game.version + 1, 10_001))
    size, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (full.version, size < 20_000_000) == (10_000, True)


class TestAPaperGame:
    def copied(self):
        play = armies()
        setup = replace(play.state.setup, scenario=paper.scenario("x", "A battle", "army"))
        play.game = paper.transcribe(setup, paper.Transcribed(Decimal(7), Decimal(3), 2, 1))
        return play

    def test_its_result_cannot_be_undone(self):
        play = self.copied()
        assert play.view.undo is None
        play.refuses("enter it again", "undo", entry=2)

    def test_one_that_release_1_0_let_be_undone_replays_but_gives_no_draw(self):
        play = self.copied()
        play.game = play.game.extended([Entry(3, "referee", (Struck(2),))])
        play.refuses("Enter it again", "end.finish")

    def test_it_keeps_its_result_and_glory_when_it_is_reopened(self):
        play = self.copied().tap("end.reopen", reason="A query").tap("end.finish")
        assert (play.outcome, glory(play.state, "red")) == ((7, 3, "red"), 2)
