"""The one way to change a game: check a tap, and let the rules decide."""

from random import Random

from scoring.engine.asides import (
    ASIDES,
    HIDE,
    RESTORED,
    ClubRestored,
    Looked,
    LookEnded,
    players_score,
)
from scoring.engine.ending import ENDING, BattleEnded, Finished
from scoring.engine.events import Revealed, Sealed, StepBegan, Struck
from scoring.engine.flow import consequences
from scoring.engine.forces import MOST_UNITS, SIDES, Side
from scoring.engine.game import MOST_ENTRIES, Entry, Game
from scoring.engine.mechanic import Command, Mechanic, Who, commands_of
from scoring.engine.seats import SEATS
from scoring.engine.state import END, Setup, Started, State
from scoring.engine.taps import Actor, Tap, Values, refuse
from scoring.engine.words import figure

UNDO = "undo"
_IN_EVERY_GAME = {mechanic.key: mechanic for mechanic in (ENDING, ASIDES, SEATS)}
# With a full log, a game can still end and be filed, and whatever bears on its secrets is noted.
_EVEN_WHEN_FULL = "end.", "seats.", "desk.file", "desk.copy", HIDE, RESTORED


def find_command(setup: Setup, do: str) -> tuple[Mechanic, Command] | None:
    key, _, name = do.partition(".")
    mechanic = setup.scenario.by_key.get(key) or _IN_EVERY_GAME.get(key)
    command = commands_of(type(mechanic)).get(name) if mechanic else None
    return (mechanic, command) if mechanic and command else None


def may(state: State, actor: Actor, who: Who, side: str | None) -> bool:
    """Whether the actor may use a command. Players never act for the side opposite."""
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
            found.append(f"{side.title()} must field from 1 to {MOST_UNITS} units.")
        elif setup.scenario.system == "army" and sum(unit.leads for unit in units) != 1:
            found.append(f"{side.title()}'s army must take the field with exactly one general.")
    return found or [why for m in setup.scenario.mechanics for why in m.objections(setup)]


def warnings(setup: Setup) -> list[str]:
    """What the referee should know before the start, and may allow."""
    found = [
        f"{side.title()} is worth {figure(cost)}, over the agreed {figure(setup.limit)}."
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
    tap = Tap(values, actor, game.moments[seen - 1].state, game.latest.vault, random, looking(game))
    if actor != "referee" and game.version >= MOST_ENTRIES // 2:
        refuse("This game's log is very long, so only the referee can add to it.")
    if game.version >= MOST_ENTRIES and not do.startswith(_EVEN_WHEN_FULL):
        refuse(f"A log holds {MOST_ENTRIES:,} entries. Stop, finish or abandon this game.")
    if do == UNDO:
        return Entry(game.version + 1, actor, (_undo(game, tap),), at)
    mechanic, command = find_command(state.setup, do) or refuse("This game has no such move.")
    if not may(state, actor, command.who, tap.get("side") or None):
        refuse("That is not yours to do. Call the referee.")
    _check_timing(state, tap.seen, command)
    if command.who is Who.PRIVATE and actor == "referee" and tap.looking != tap.side():
        refuse(f"Open {tap.side().title()}'s private screen first.")
    events = consequences(state, command.run(mechanic, state, tap), tap)
    return Entry(game.version + 1, actor, events, at)


def _undo(game: Game, tap: Tap) -> Struck:
    if not game.latest.newest:
        refuse("There is nothing left to undo.")
    if tap.get("entry") != str(game.latest.newest):
        refuse("That is no longer the newest entry. Read the log, then undo again.")
    if not may_undo(game, tap.actor):
        refuse("Only the referee can undo that.")
    return Struck(game.latest.newest)


def where(state: State) -> str:
    """Turn 2, Objectives"""
    if state.step == END:
        return "Final sums"
    step, _ = state.setup.scenario.steps[state.step]
    return f"Turn {state.turn}, {step.title}" if state.turn else step.title


def _check_timing(state: State, seen: State, command: Command) -> None:
    when = command.when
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
