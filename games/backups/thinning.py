"""Deleting the automatic backups that are no longer worth keeping."""

import time
from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby, islice

from django.utils.timezone import localtime

from games.backups import folder
from games.backups.folder import Copy, Occasion
from games.whole_files import UNFINISHED

NEWEST = 10
HOUR, DAY, WEEK, MONTH = "%Y-%j-%H", "%Y-%j", "%G-%V", "%Y-%m"
ABANDONED_SECONDS = 3600


def _latest(newest_first: Sequence[Copy], most: int, period: str) -> list[list[Copy]]:
    """The backups of each of the latest periods that have any.

    Counting those, and not the calendar's, means that a long break costs nothing.
    """
    periods = groupby(newest_first, lambda copy: localtime(copy.made).strftime(period))
    return [list(copies) for _, copies in islice(periods, most)]


def worth_keeping(newest_first: Sequence[Copy]) -> set[Copy]:
    keep = set(newest_first[:NEWEST])
    # The first of an evening is the way back from whatever went wrong during it.
    for most, period in ((12, HOUR), (14, DAY)):
        keep.update(copies[-1] for copies in _latest(newest_first, most, period))
    for most, period in ((14, DAY), (8, WEEK), (24, MONTH)):
        keep.update(copies[0] for copies in _latest(newest_first, most, period))
    # Each of these may be the only copy of a club, however many follow it on the same day.
    for occasion in (Occasion.UPGRADE, Occasion.RESTORE):
        of_its_kind = [copy for copy in newest_first if copy.occasion == occasion]
        keep.update(*_latest(of_its_kind, 14, DAY))
    return keep


def thin() -> None:
    # Those dated in the future are thinned apart, so that neither kind pushes the other out.
    for _, kind in groupby(folder.copies(), lambda copy: copy.is_dated_ahead):
        copies = list(kind)
        for copy in set(copies) - worth_keeping(copies):
            with suppress(OSError):
                copy.path.unlink()
    for unfinished in place.glob(f"{UNFINISHED}*") if (place := folder.location()) else ():
        with suppress(OSError):
            if unfinished.stat().st_mtime < time.time() - ABANDONED_SECONDS:
                unfinished.unlink()
