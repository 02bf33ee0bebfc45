"""Starting every table of a round, and taking that back. Hold the campaign's lock for both."""

from django.db import transaction
from django.utils.timezone import now

from games.history.duplicates import make_way
from games.log.reading import load
from games.models import Game, Pairing, Round
from games.notices import ROOM, announce
from games.play.starting import start_game
from games.rounds.drafting import free_tables
from games.rounds.limits import Limits
from games.rounds.scenarios import Scenarios, lineups
from games.rounds.sheets import Sheet
from scoring.engine.taps import Refused, refuse


def _start_table(round: Round, pairing: Pairing, scenarios: Scenarios, limits: Limits) -> Game:
    red, blue = map(limits.lineups.get, (pairing.red_roster_id, pairing.blue_roster_id))
    if not red or not blue:
        refuse(f"{pairing.blue if red else pairing.red} has no roster.")
    for lineup, player in ((red, pairing.red_id), (blue, pairing.blue_id)):
        if lineup.roster.player_id != player or lineup.roster.archived:
            refuse(f"{lineup.roster} has been archived or has changed hands since the draft.")
    return start_game(
        scenario=scenarios.ready(pairing.scenario, red.roster.system),
        red=red,
        blue=blue,
        campaign=round.campaign,
        limit=limits.ducats(red, blue),
        players_score=round.players_score,
        table_number=pairing.table_number,
    )


@transaction.atomic
def start(round: Round) -> None:
    """All of the tables or none. Raises `Refused`. A table taken since the draft is replaced."""
    everybody = list(round.pairings.select_related("red", "blue"))
    for player in (each for pairing in everybody for each in (pairing.red, pairing.blue)):
        if player and player.archived:
            refuse(f"{player} has been archived since the draft. Pair again.")
    pairings = [pairing for pairing in everybody if pairing.blue_id]
    if not pairings:
        refuse("Nobody is paired yet.")
    limits = Limits(round.campaign, lineups(pairings))
    scenarios, taken = Scenarios(), Game.objects.tables_in_use()
    spare = free_tables(taken | {pairing.table_number or 0 for pairing in pairings})
    for pairing in pairings:
        drafted = pairing.table_number
        if drafted in taken:
            pairing.table_number = next(spare)
        try:
            if not pairing.on_paper:
                pairing.game = _start_table(round, pairing, scenarios, limits)
        except Refused as refusal:
            advice = "Change its scenario, put it on paper, or pair again."
            refuse(f"No table was started. At table {drafted}: {refusal.message} {advice}")
    Pairing.objects.bulk_update(pairings, ["table_number", "game"])
    round.started = now()
    if round.minutes:
        round.extend(round.minutes, round.started)
    round.save()
    announce(ROOM)


@transaction.atomic
def take_back(sheet: Sheet) -> None:
    """Make it a draft again. Logs are never deleted, so its games are archived."""
    round = sheet.round
    if round.campaign.rounds.filter(number__gt=round.number, started__isnull=False).exists():
        refuse("A later round has started, so this one cannot be taken back.")
    numbers = {table.game.pk: table.number for table in sheet.tables if table.game}
    games = Game.objects.select_for_update(no_key=True).filter(pk__in=numbers).order_by("pk")
    for game in games:
        if game.winner or load(game).latest.newest:
            refuse(f"Table {numbers[game.pk]} has begun, so the round cannot be taken back.")
    for game in games:
        make_way(game)
    round.campaign.rounds.filter(number__gt=round.number).delete()
    round.pairings.update(game=None)
    round.started = round.ends = round.paused = None
    round.announcement = ""
    round.save()
    announce(ROOM)
