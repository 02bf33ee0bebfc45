"""Add to each finishing entry of release 1.0 what its game did, as later entries hold it.

Glory and findings are taken from the game's seats, which is what the club has seen. Release 1.0
saved no unit's feats in a backup, so those are worked out from the log this once.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from django.db import migrations
from msgspec.structs import replace

from scoring import codec
from scoring.engine.asides import in_campaign
from scoring.engine.ending import Finished
from scoring.engine.forces import SIDES
from scoring.engine.game import Entry, Game, replay
from scoring.engine.records import Recorded, SideRecord, record
from scoring.engine.state import State
from scoring.paper import Transcribed

BATCH = 100


def worked_out(state: State) -> Recorded:
    if paper := state.last(Transcribed):
        return Recorded(SideRecord(paper.red_glory), SideRecord(paper.blue_glory))
    return record(state)


def as_the_club_saw_it(side: SideRecord, seat: Any, state: State) -> SideRecord:
    extra = min(side.campaign_glory, seat.glory) if in_campaign(state) else side.campaign_glory
    glory = seat.glory - extra if in_campaign(state) else seat.glory
    return replace(side, glory=glory, campaign_glory=extra, findings=tuple(seat.findings.items()))


def records(game: Game, seats: dict[str, Any]) -> Iterator[tuple[int, Recorded, bool]]:
    """Each finishing entry's number and record, and whether its result is the one that stands."""
    for entry in game.entries:
        for finished in (event for event in entry.events if isinstance(event, Finished)):
            recorded = worked_out(game.as_at(entry.number).state)
            stands = finished.result is game.state.result
            if stands and len(seats) == len(SIDES):
                red = as_the_club_saw_it(recorded.red, seats["red"], game.state)
                blue = as_the_club_saw_it(recorded.blue, seats["blue"], game.state)
                recorded = Recorded(red, blue)
            yield entry.number, recorded, stands


def appearances(state: State, recorded: Recorded) -> Iterator[dict[str, Any]]:
    assert state.result
    for side, done in zip(SIDES, (recorded.red, recorded.blue), strict=True):
        outcome = {side: "win", None: "draw"}.get(state.result.winner, "loss")
        units = state.setup.force(side).units
        feats: dict[int | None, Counter[str]] = {unit.source: Counter() for unit in units}
        for id, kind in done.feats:
            feats[state.setup.units[id].source][kind] += 1
        for source in filter(None, feats):
            yield {"unit_id": source, "outcome": outcome, "feats": dict(feats[source])}


def keep_batch(apps: Any, ids: list[int]) -> None:
    entry_model, appearance = (apps.get_model("games", name) for name in ("Entry", "Appearance"))
    logs, seats = defaultdict(list), defaultdict[int, dict[str, Any]](dict)
    for row in entry_model.objects.filter(game_id__in=ids).order_by("game_id", "number"):
        logs[row.game_id].append(row)
    for seat in apps.get_model("games", "Seat").objects.filter(game_id__in=ids):
        seats[seat.game_id][seat.side] = seat
    new_appearances = []
    for game_id, rows in logs.items():
        try:
            game = replay(Entry(r.number, r.by, codec.decode_events(r.events)) for r in rows)
            found = list(records(game, seats[game_id]))
        # A damaged log can make the rules fail in any way. It keeps its result in its seats.
        except Exception:
            continue
        for number, recorded, stands in found:
            # The stored events stay byte for byte, with one more before the closing bracket.
            events = rows[number - 1].events.rstrip()[:-1] + "," + codec.encode([recorded])[1:]
            entry_model.objects.filter(game_id=game_id, number=number).update(events=events)
            if stands:
                made = appearances(game.state, recorded)
                new_appearances += [appearance(game_id=game_id, **each) for each in made]
    appearance.objects.bulk_create(new_appearances)


def keep_records(apps: Any, schema_editor: Any) -> None:
    finishing = apps.get_model("games", "Entry").objects.filter(events__contains="game.finished/1")
    ids = sorted(set(finishing.values_list("game_id", flat=True)))
    for start in range(0, len(ids), BATCH):
        keep_batch(apps, ids[start : start + BATCH])


class Migration(migrations.Migration):
    dependencies = [("games", "0004_appearances")]
    operations = [
        migrations.RunSQL(
            [
                "SET CONSTRAINTS ALL IMMEDIATE",
                "ALTER TABLE games_entry DISABLE TRIGGER entries_never_change",
            ]
        ),
        migrations.RunPython(keep_records),
        migrations.RunSQL("ALTER TABLE games_entry ENABLE TRIGGER entries_never_change"),
    ]
