"""The chronicle of 72 games, and the pictures for a chat."""

from collections.abc import Iterator

from benchmark.club import Club
from benchmark.figures import Timing
from games.models import Campaign
from scoring import autoplay
from scoring.scenarios import built_in

GAMES = 72
FULLEST = built_in("heroes_and_treasure", "warband")


def chronicle(club: Club, runs: int = 3) -> Iterator[Timing]:
    """The goal for the chronicle is 3 s and 3 MB."""
    campaign = Campaign.objects.create(name="Timed chronicle", trench_crusade=True)
    for _ in range(GAMES):
        row = club.store(autoplay.play_out(club.new_game(FULLEST, 1), club.random))
        row.campaign = campaign
        row.save(update_fields=["campaign"])
    for name, path in (
        (f"The chronicle of {GAMES} games", f"/campaigns/{campaign.pk}/chronicle.html"),
        ("The standings as a picture", f"/campaigns/{campaign.pk}/standings.png"),
        ("A result as a picture", f"/games/{row.pk}/result.png"),
    ):
        answers = [club.devices["watcher"].ask(path) for _ in range(runs)]
        assert {answer.status for answer in answers} == {200}
        # The file as it is saved, not as it is compressed for the wire.
        size = len(answers[0].text.encode()) if path.endswith("html") else answers[0].size
        yield Timing(name, club.name, None, [answer.seconds for answer in answers], size=size)
