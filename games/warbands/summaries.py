"""The rows that sum a warband's log up, for boards and standings."""

from typing import Any, NamedTuple

from games.models import StepsSummary, Warband
from games.warbands.battles import digest
from scoring.warbands.events import Added
from scoring.warbands.ruling import step_after
from scoring.warbands.sheet import Aftermath, Sheet
from scoring.warbands.trauma import offer_made


class Summary(NamedTuple):
    """The columns of a `StepsSummary`."""

    game_id: int
    step: str = ""
    game_version: int | None = None
    digest: str = ""
    points: int = 0
    captor_id: int | None = None


def _summary(sheet: Sheet, steps: Aftermath) -> Summary:
    effects = (effect for some in steps.effects.values() for effect in some)
    battle = steps.battle
    return Summary(
        battle.game,
        step_after(sheet, steps).key if steps.unfinished else "",
        battle.version,
        digest(battle) if steps.counts else "",
        sum(e.amount for e in effects if isinstance(e, Added) and e.figure == "points"),
        battle.enemy_id
        if steps.unfinished and steps is sheet.current and offer_made(sheet)
        else None,
    )


def summaries(sheet: Sheet) -> set[Summary]:
    passed = {Summary(game) for game in sheet.passed.values()}
    return passed | {_summary(sheet, steps) for steps in sheet.aftermaths.values()}


def rows(warband: Warband, some: set[Summary]) -> list[StepsSummary]:
    columns: list[dict[str, Any]] = [summary._asdict() for summary in some]
    return [StepsSummary(warband=warband, **each) for each in columns]


def rewrite(warband: Warband, before: Sheet, after: Sheet) -> bool:
    """Whether any row changed."""
    old, new = summaries(before), summaries(after)
    if gone := {summary.game_id for summary in old} - {summary.game_id for summary in new}:
        warband.summaries.filter(game__in=gone).delete()
    StepsSummary.objects.bulk_create(
        rows(warband, new - old),
        update_conflicts=True,
        unique_fields=["warband", "game"],
        update_fields=Summary._fields[1:],
    )
    return old != new
