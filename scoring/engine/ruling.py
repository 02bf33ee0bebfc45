"""The one way to change a game: check a tap, and let the rules decide."""

from random import Random

from scoring.engine.asides import (
    HIDE,
    RESTORED,
    ClubRestored,
    Looked,
    LookEnded,
    players_score,
)
from scoring.engine.commands import find_command as find_command
from scoring.engine.commands import where as where
from scoring.engine.correcting import agreed, offered
from scoring.engine.ending import BattleEnded, Finished
from scoring.engine.events import Revealed, Sealed, StepBegan, Struck
from scoring.engine.flow import consequences
from scoring.engine.forces import MOST_UNITS, SIDES, Side
from scoring.engine.game import MOST_ENTRIES, Entry, Game
from scoring.engine.mechanic import When, Who
from scoring.engine.state import Setup, Started, State
from scoring.engine.story import Corrected
from scoring.engine.taps import Actor, Tap, Values, refuse
from scoring.engine.words import figure

UNDO = "undo"
_NOT_YOURS = "That is not yours to do. Call the referee."
# With a full log, a game can still end and be filed, and whatever bears on its secrets is noted.
_EVEN_WHEN_FULL = "end.", "seats.", "desk.file", "desk.copy", HIDE, RESTORED


def may(state: State, actor: Actor, who: Who, side: str | None) -> bool:
    """Whether the actor may use a command. Players never act for the side opposite."""
    if who is Who.CORRECTION:
        return False
    if actor == "referee":
        return True
    if who is Who.SCORER:
        return players_score(state) and side in (None, actor)
    return who is not Who.REFEREE and side == actor


def may_undo(game: Game, actor: Actor) -> bool:
    """Players who keep the score can take back their own slips, short of a secret."""
    if not game.latest.newest:
        return False
    entry = game.entries[game.latest.newest - 1]
    if entry.events[0].irreversible:
        return False
    return actor == "referee" or (
        players_score(game.state)
        and entry.by == actor
        and not any(isinstance(event, Sealed | Revealed | Finished) for event in entry.events)
    )


def looking(game: Game) -> Side | None:
    """Whose private screen is open.

    A look lasts until the screen is hidden, that side seals, an entry is undone or a step begins.
    """
    sealed_since: set[Side] = set()
    for entry in reversed(game.entries):
        for event in entry.events:
            if isinstance(event, Looked) and event.side:
                return None if event.side in sealed_since else event.side
            if isinstance(event, Sealed):
                sealed_since.add(event.side)
            elif isinstance(
                event, LookEnded | ClubRestored | Struck | StepBegan | BattleEnded | Finished
            ):
                return None
    return None


def objections(setup: Setup) -> list[str]:
    """Why a game cannot start."""
    found = setup.scenario.problems()
    for side in SIDES:
        units = setup.force(side).units
        if not 0 < len(units) <= MOST_UNITS:
            found.append(f"{setup.name(side)} must field from 1 to {MOST_UNITS} units.")
        elif setup.scenario.system == "army" and sum(unit.leads for unit in units) != 1:
            found.append(f"{setup.name(side)}'s army must take the field with exactly one general.")
    return found or [why for m in setup.scenario.mechanics for why in m.objections(setup)]


def warnings(setup: Setup) -> list[str]:
    """What the referee should know before the start, and may allow."""
    found = [
        f"{setup.name(side)} is worth {figure(cost)}, over the agreed {figure(setup.limit)}."
        for side in SIDES
        if setup.limit is not None and (cost := setup.force(side).cost) > setup.limit
    ]
    return found + [why for m in setup.scenario.mechanics for why in m.warnings(setup)]


def start(setup: Setup, at: float = 0) -> Entry:
    if found := objections(setup):
        refuse(" ".join(found))
    state = State(setup)
    tap = Tap({}, "referee", state, {}, Random())
    return Entry(1, "referee", consequences(state, [Started(setup)], tap), at)


def decide(
    game: Game,
    actor: Actor,
    do: str,
    values: Values,
    *,
    random: Random,
    seen: int | None = None,
    at: float = 0,
) -> Entry:
    """The entry that a tap earns, or `Refused`. `seen` is the version that was on the screen."""
    seen = game.version if seen is None else seen
    if not 0 < seen <= game.version:
        refuse("That page was out of date. Here is the game as it stands.")
    state = game.state
    tap = Tap(values, actor, game.moments[seen - 1].state, game.latest.vault, random)
    if actor != "referee" and game.version >= MOST_ENTRIES // 2:
        refuse("This game's log is very long, so only the referee can add to it.")
    if game.version >= MOST_ENTRIES and not do.startswith(_EVEN_WHEN_FULL):
        refuse(f"A log holds {MOST_ENTRIES:,} entries. Stop, finish or abandon this game.")
    if do == UNDO:
        return Entry(game.version + 1, actor, (_undo(game, tap),), at)
    if not (found := find_command(state.setup, do)):
        return Entry(game.version + 1, actor, (_correct(game, do, tap, seen),), at)
    mechanic, command = found
    if not may(state, actor, command.who, tap.get("side") or None):
        refuse(_NOT_YOURS)
    _check_timing(state, tap.seen, command.when)
    if command.who is Who.PRIVATE or do == HIDE:
        tap.looking = looking(game)
    if command.who is Who.PRIVATE and actor == "referee" and tap.looking != tap.side():
        refuse(f"Open {state.setup.name(tap.side())}'s private screen first.")
    events = consequences(state, command.run(mechanic, state, tap), tap)
    return Entry(game.version + 1, actor, events, at)


def _correct(game: Game, do: str, tap: Tap, seen: int) -> Corrected:
    _check_timing(game.state, tap.seen, "unfinished")
    if do not in offered(game.state):
        refuse("This game has no such move.")
    if tap.actor != "referee":
        refuse(_NOT_YOURS)
    if game.corrections and game.corrections[-1] > seen:
        refuse("Another correction has just been saved. Read the log, then try again.")
    return agreed(game, do, tap.values, seen)


def _undo(game: Game, tap: Tap) -> Struck:
    if not game.latest.newest:
        refuse("There is nothing left to undo.")
    if tap.get("entry") != str(game.latest.newest):
        refuse("That is no longer the newest entry. Read the log, then undo again.")
    if game.entries[game.latest.newest - 1].events[0].irreversible:
        refuse("That cannot be undone. To change a result from paper, enter it again.")
    if not may_undo(game, tap.actor):
        refuse("Only the referee can undo that.")
    return Struck(game.latest.newest)


def _check_timing(state: State, seen: State, when: When) -> None:
    if when == "always":
        return
    if state.over:
        refuse("This game is over. The referee can reopen it.")
    stale = seen.turn != state.turn or seen.last(BattleEnded) != state.last(BattleEnded)
    if isinstance(when, tuple):
        stale = stale or seen.step != state.step or state.step not in when
    if stale:
        refuse(f"That does not apply now, so nothing changed. The game is at: {where(state)}.")
    if when == "battle" and not state.turn:
        refuse("The battle has not begun.")
