"""A warband's log in plain sentences, and each fighter's story."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from scoring.engine.words import listed
from scoring.warbands.beginning import Began
from scoring.warbands.events import Enlisted, Event, Following, Names, Struck
from scoring.warbands.log import Entry, Log
from scoring.warbands.promotions import DieAssigned
from scoring.warbands.sheet import Sheet
from scoring.warbands.skills import SkillRolled


class Line(NamedTuple):
    number: int
    by: str
    at: float
    sentences: list[str]
    struck: bool


def sentences(events: Iterable[Event], names: Names) -> list[str]:
    """Those who join together share a sentence."""
    told: list[str] = []
    joining: list[str] = []
    for event in (*events, Event()):
        if isinstance(event, Enlisted):
            joining.append(event.recruit.name)
            continue
        if joining:
            told.append(f"{listed(joining)} {'join' if joining[1:] else 'joins'} the warband.")
            joining = []
        if words := event.tell(names):
            told.append(words)
    return told


def line(log: Log, entry: Entry) -> Line:
    if isinstance(undo := entry.events[0], Struck):
        told = [f"Undone: {last_tap(log, log.entries[undo.number - 1])}"]
    else:
        told = sentences(entry.events, log.names)
    return Line(entry.number, entry.by, entry.at, told, entry.number in log.struck)


def last_tap(log: Log, entry: Entry) -> str:
    """What the tap itself did, without the beginning of the steps that was stored with it."""
    events = entry.events
    if any(isinstance(event, Began) for event in events) and Following(None, "") in events:
        events = events[events.index(Following(None, "")) :]
    return next(iter(sentences(events, log.names) or sentences(entry.events, log.names)), "")


def _doings(sheet: Sheet, id: int) -> Iterator[tuple[int, str]]:
    for key, steps in sheet.aftermaths.items():
        battle = steps.battle
        if id in battle.took_part:
            did = ["took part"] + ["did a Deed"] * (id in battle.doers)
            did += ["was taken Out of Action"] * (id in battle.out)
            words = listed(did)
            yield key, f"{words[0].upper()}{words[1:]}."


def _is_a_detail(event: Event) -> bool:
    return isinstance(event, DieAssigned | SkillRolled)


def stories(
    log: Log, sheet: Sheet | None = None, unstored: Iterable[Event] = ()
) -> dict[int, dict[int | None, list[str]]]:
    """By fighter, and then by `Battle.key`, which is None for what came before any game."""
    sheet = sheet or log.sheet
    names = {id: fighter.name for id, fighter in sheet.fighters.items()}
    order: list[int | None] = [None, *sheet.aftermaths]
    told: dict[int, dict[int | None, list[str]]] = {id: defaultdict(list) for id in names}
    for id in names:
        for game, words in _doings(sheet, id):
            told[id][game].append(words)
    newest: int | None = None
    for events in (*(entry.events for entry in log.standing), unstored):
        key = newest
        for event in events:
            if isinstance(event, Began):
                key = newest = event.battle.key
            elif isinstance(event, Following):
                key = event.key or newest
            elif (id := getattr(event, "fighter", 0)) and not _is_a_detail(event):
                told[id][key] += filter(None, [event.tell(names)])
    return {id: {key: story[key] for key in order if story[key]} for id, story in told.items()}
