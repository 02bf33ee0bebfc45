"""Which automatic backups are kept."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.utils.timezone import make_aware

from games.backups import folder, thinning
from games.backups.folder import Copy, Occasion

EVENING = make_aware(datetime(2027, 1, 5, 19))


def taken(occasion, **after):
    return Copy(EVENING + timedelta(**after), occasion, Path(), 0)


def thinned(copies):
    """What is left if the folder is thinned after each one."""
    kept = set()
    for copy in copies:
        kept = thinning.worth_keeping(sorted({*kept, copy}, reverse=True))
    return kept


def test_years_of_club_nights_thin_to_a_short_list():
    upgrade = taken(Occasion.UPGRADE, minutes=-1)
    games = [taken(Occasion.GAME, weeks=w, minutes=20 * n) for w in range(150) for n in range(8)]
    kept = thinned([upgrade, *games])
    ages = sorted((games[-1].made - copy.made).days for copy in kept - {upgrade})
    assert upgrade in kept
    assert ages[:8] == [0] * 8
    assert set(range(0, 14 * 7, 7)) <= set(ages)
    assert 650 < ages[-1] < 740
    assert len(kept) < 70


def test_the_evenings_first_backup_outlasts_the_evening():
    morning, first = taken(Occasion.ROUTINE, hours=-9), taken(Occasion.START, minutes=5)
    later = [taken(Occasion.GAME, minutes=6 + 3 * n) for n in range(90)]
    assert {morning, first} <= thinned([morning, first, *later])


def test_the_club_from_before_many_restores_is_kept():
    start, tonight = taken(Occasion.START), taken(Occasion.RESTORE, minutes=10)
    restores = [taken(Occasion.RESTORE, minutes=11 + n) for n in range(40)]
    later = [taken(Occasion.ROUTINE, minutes=60 + 3 * n) for n in range(30)]
    assert tonight in thinned([start, tonight, *restores, *later])


def test_backups_dated_in_the_future_push_out_no_new_ones(backups_folder):
    backups_folder.mkdir()
    own = backups_folder / "mine.tmbackup"
    ahead = [
        backups_folder / f"{datetime.now(UTC).year + 1 + n}-01-01T120000.000000Z-game.tmbackup"
        for n in range(30)
    ]
    for path in (own, *ahead):
        path.touch()
    new = []
    for _ in range(5):
        new.append(folder.add(Occasion.GAME, b""))
        thinning.thin()
    assert [copy.path for copy in folder.copies()] == [*new[::-1], *ahead[:-25:-1]]
    assert own.exists()
