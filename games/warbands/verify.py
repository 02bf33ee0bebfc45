"""Replaying every log of the club: the games' and the warbands'."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from games.log import verify as games
from games.log.reading import UnreadableLog
from games.models import StepsSummary, Warband
from games.warbands.reading import replayed, stored_rows
from games.warbands.summaries import Summary, summaries
from scoring.warbands.trauma import Ransomed, RansomReceived


def _faults_in(warbands: list[Warband]) -> Iterator[str]:
    """They are one campaign's."""
    rows, unpaid = stored_rows(warbands), 0
    stored: dict[int, set[Summary]] = defaultdict(set)
    found = StepsSummary.objects.filter(warband__in=warbands)
    for warband_id, *columns in found.values_list("warband", *Summary._fields):
        stored[warband_id].add(Summary(*columns))
    for warband in warbands:
        name = f"Warband “{warband.roster}” in “{warband.campaign}”"
        try:
            log = replayed(warband, rows[warband.pk]).log
        except UnreadableLog as error:
            yield f"{name}: its log cannot be read ({error})."
            continue
        sheet = log.sheet
        longer = len(rows[warband.pk]) != warband.version
        if longer or (summaries(sheet), sheet.head_start) != (
            stored[warband.pk],
            warband.head_start,
        ):
            yield f"{name}: its summary differs from its log."
        for event in (event for entry in log.standing for event in entry.events):
            if isinstance(event, RansomReceived):
                unpaid += event.ducats
            elif isinstance(event, Ransomed) and event.captor:
                unpaid -= event.ducats
    if unpaid:
        yield f"Campaign “{warbands[0].campaign}”: ransoms paid and received differ."


def faults() -> Iterator[str]:
    warbands = Warband.objects.select_related("roster", "campaign").order_by("campaign", "pk")
    for _, together in groupby(warbands, lambda warband: warband.campaign_id):
        yield from _faults_in(list(together))


def verify() -> tuple[int, list[str]]:
    """How many games were checked, and a sentence for each fault in any log."""
    return games.verify(also=faults)
