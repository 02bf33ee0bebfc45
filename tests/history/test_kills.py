"""Who killed whom, in reports and records."""

from games.log.verify import verify
from rosters.models import Unit
from tests import tables
from tests.history.clubs import words


def test_a_kill_shows_in_the_report_and_in_both_records(referee):
    row = tables.worked("H1", until="turns.end")
    setup = tables.game_of(row).state.setup
    sniper, *victims = setup.red.units[1], *setup.blue.units[-2:]
    for victim in victims:
        tables.post(referee, row, "casualties.record", unit=victim.id, fate="out", by=sniper.id)
    tables.post(referee, row, "end.concede", side="blue")
    tables.post(referee, row, "end.finish")

    report = words(referee.get(f"/games/{row.pk}/report/"))
    assert "Maud's Sniper accounted for 2 of the enemy." in report
    assert f"Maud's Sniper took out Otto's {victims[0].name}." in report
    line = Unit.objects.get(pk=victims[0].source)
    killer = f"/units/{sniper.source}/record/"
    assert f"Took out Enemy Times {line} of {line.roster} 1" in words(referee.get(killer))
    fell = f"Fell to Enemy Times Sniper of {setup.red.roster} 1"
    assert fell in words(referee.get(f"/units/{line.pk}/record/"))
    assert verify() == (1, [])

    tables.post(referee, row, "end.reopen", reason="A recount")
    assert "Took out" not in words(referee.get(killer))
