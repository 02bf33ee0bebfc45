"""The log as everybody reads it, with what was undone and what corrections have changed."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice

from msgspec import Struct

from scoring.engine.battlefield import UNTOLD
from scoring.engine.events import Aside, Struck
from scoring.engine.game import Entry, Game
from scoring.engine.story import Corrected, acts_of
from scoring.engine.taps import Actor

_MOST_IN_A_LINE = 3  # Sentences.


class LogLine(Struct, frozen=True):
    """A log entry as everybody may read it."""

    number: int
    by: Actor
    at: float
    turn: int
    text: str
    struck: bool  # Undone, or struck by a correction.
    minor: bool  # An undo, or something beside the game.
    undone: bool = False
    amended: str = ""  # What a correction has done to it, as a sentence.
    items: tuple[str, ...] = ()  # A long entry's `text`, part by part.


def _amendments(game: Game, since: int) -> dict[int, dict[int, tuple[str, bool]]]:
    """By entry, then by act: what the latest correction did to it, and whether that struck it."""
    setup = game.state.setup
    found: dict[int, dict[int, tuple[str, bool]]] = defaultdict(dict)
    # A correction changes only entries that came before it.
    for number in (number for number in game.corrections if number > since):
        corrected = game.entries[number - 1].events[0]
        if number in game.struck or not isinstance(corrected, Corrected):
            continue
        if corrected.replaces:
            entry, act = corrected.replaces
            found[entry][act] = f"Corrected by entry {number}.", True
        for change in corrected.reworded(setup):
            (entry, act), now = change.act.key, change.act.tell(setup)
            note = f"Since entry {number}: {now}" if now else f"Struck by entry {number}."
            found[entry][act] = note, not now
    return found


def _line(game: Game, entry: Entry, amended: dict[int, tuple[str, bool]]) -> LogLine:
    setup, before = game.state.setup, game.moments[max(entry.number - 2, 0)].state
    undone, struck = entry.number in game.struck, sum(struck for _, struck in amended.values())
    wholly = struck > 0 and struck >= len(list(acts_of(entry.number, entry.events, before)))
    parts = tuple(filter(None, [event.tell(setup) for event in entry.events]))
    return LogLine(
        entry.number,
        entry.by,
        entry.at,
        before.turn,
        " ".join(parts),
        struck=undone or wholly,
        minor=isinstance(entry.events[0], Aside | Struck),
        undone=undone,
        amended=" ".join(dict.fromkeys(note for note, _ in amended.values())),
        items=parts if len(parts) > _MOST_IN_A_LINE else (),
    )


def told(game: Game, count: int | None = None, up_to: int | None = None) -> list[LogLine]:
    """The log, oldest first: all of it, or `count` entries that end with the one `up_to`.

    Moves of the map's markers are left out, so that they do not crowd out the game.
    """
    end = up_to or game.version
    newest_first = (e for e in reversed(game.entries[:end]) if not isinstance(e.events[0], UNTOLD))
    return lines_for(game, list(islice(newest_first, count or None))[::-1])


def lines_for(game: Game, entries: Sequence[Entry]) -> list[LogLine]:
    """`entries` are in the log's order."""
    amendments = _amendments(game, entries[0].number) if entries else {}
    return [_line(game, entry, amendments.get(entry.number, {})) for entry in entries]
