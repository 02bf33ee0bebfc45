import pytest

from games.demo import build
from games.models import Campaign
from games.warbands.standings import warbands_of
from games.warbands.verify import verify
from games.warbands.waiting import waiting


@pytest.mark.slow
def test_one_campaign_is_fought_to_its_end_and_another_has_steps_waiting(watcher):
    build()
    assert verify()[1] == []
    winter, spring = (Campaign.objects.get(name__contains=word) for word in ("Winter", "Spring"))
    assert (waiting(winter.pk, changed=True), len(waiting(spring.pk))) == ([], 3)
    for roster, sheet in warbands_of(winter).items():
        assert len(sheet.aftermaths) == 12
        assert [*sheet.aftermaths.values()][-1].battle.title == "Great War"
        assert min(sheet.ducats, sheet.glory) >= 0
        assert sheet.finds
        assert any(elite.skills for elite in sheet.elites)
        page = watcher.get(f"/campaigns/{winter.pk}/warbands/{roster}/steps/")
        assert "The campaign is fought" in page.text
