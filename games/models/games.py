"""A game is its log. Its own row adds a summary, which can be rebuilt from the log."""

from itertools import count
from typing import Self

from django.apps import apps
from django.db import IntegrityError, models, transaction
from django.db.models.functions import Coalesce
from django.utils.timezone import localdate

from games.models.campaigns import Campaign
from rosters.models import Player
from scoring.engine.forces import SIDES
from scoring.engine.verdicts import headline

ONE_GAME_AT_A_TABLE = "one_game_at_a_table"
LAST_TABLE = 999


def counts(through: str = "") -> models.Q:
    """Whether a game counts in standings and records. `through` is a path such as "game__"."""
    return models.Q(**{f"{through}status": Game.FINISHED, f"{through}archived": False})


def battle(through: str = "") -> Coalesce:
    """The id of a battle's first entry, which every later entry of it shares."""
    return Coalesce(f"{through}first_entry", f"{through}id", output_field=models.BigIntegerField())


class GameQuerySet(models.QuerySet["Game"]):
    def counting(self) -> Self:
        return self.filter(counts())

    def in_progress(self) -> Self:
        return self.filter(status=Game.PLAYING, archived=False)

    def tables_in_use(self) -> set[int]:
        """By games in progress, and by today's pairs who are playing on paper."""
        on_paper = apps.get_model("games", "Pairing").objects.filter(
            on_paper=True, game=None, round__started__date=localdate()
        )
        playing = self.in_progress().values_list("table_number", flat=True)
        tables = playing.union(on_paper.order_by().values_list("table_number"))
        return {number for number in tables if number}

    def first_free_table(self) -> int:
        taken = self.tables_in_use()
        return next(number for number in count(1) if number not in taken)


class Game(models.Model):
    PLAYING, FINISHED, ABANDONED = "playing", "finished", "abandoned"

    title = models.CharField(max_length=120, blank=True)
    campaign = models.ForeignKey(Campaign, models.PROTECT, null=True, related_name="games")
    played_on = models.DateField()
    table_number = models.PositiveSmallIntegerField(null=True)
    archived = models.BooleanField(default=False)
    # The id of the request that started it, so that a doubled one starts no second game.
    origin = models.CharField(max_length=64, unique=True)
    # A game that was entered again from paper points at the first entry of the same battle.
    first_entry = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    # Stands for a paper result, so that two devices cannot both enter it. See `history.duplicates`.
    paper_key = models.CharField(max_length=64, blank=True, default="")

    # The rest is the summary.
    scenario = models.CharField(max_length=200)
    scenario_title = models.CharField(max_length=200)
    system = models.CharField(max_length=16, default="")  # army or warband
    scale = models.CharField(max_length=16, default="")  # See `scoring.rounds.scales`.
    red_player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    blue_player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    status = models.CharField(max_length=12)
    version = models.PositiveIntegerField()
    updated = models.DateTimeField()
    red_vp = models.DecimalField(max_digits=18, decimal_places=2)
    blue_vp = models.DecimalField(max_digits=18, decimal_places=2)
    winner = models.CharField(max_length=4, blank=True)  # red, blue or draw, once finished
    how = models.CharField(max_length=16, blank=True)
    # What the room's board shows. It comes from a watcher's view, so it holds no secret.
    glance = models.JSONField(default=dict)
    # The scenario and both sides' names, case-folded, for searching.
    words = models.TextField(default="")

    objects = GameQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["-played_on", "-id"], name="newest_games"),
            models.Index(fields=["id"], condition=models.Q(status="playing"), name="open_games"),
            models.Index(fields=["id"], condition=models.Q(archived=True), name="archived_games"),
            models.Index(fields=["scenario", "-id"], name="games_by_scenario"),
            models.Index(fields=["campaign", "-played_on", "-id"], name="games_by_campaign"),
            # Records read these without touching the wide rows.
            models.Index(
                fields=["id"],
                include=["played_on", "scenario", "scenario_title", "red_player", "blue_player"],
                condition=models.Q(status="finished", archived=False),
                name="games_that_count",
            ),
        ]
        constraints = [
            models.UniqueConstraint(
                name=ONE_GAME_AT_A_TABLE,
                fields=["table_number"],
                condition=models.Q(status="playing", archived=False),
            ),
            models.UniqueConstraint(
                Coalesce("first_entry", "id", output_field=models.BigIntegerField()),
                name="battle_counts_once",
                condition=models.Q(archived=False),
            ),
            models.UniqueConstraint(
                name="paper_result_entered_once",
                fields=["paper_key"],
                condition=~models.Q(paper_key=""),
            ),
        ]

    def __str__(self) -> str:
        return self.title or self.scenario_title

    @property
    def headline(self) -> str:
        """Of a finished game, such as “Ida beats Lou 24–11”."""
        names = {side: self.glance[side]["player"] for side in SIDES}
        winner = next((side for side in SIDES if side == self.winner), None)
        return headline(names, self.red_vp, self.blue_vp, winner, self.how)

    def bring_back(self, **changes: object) -> None:
        """Save changes that may put the game in progress again, such as `archived=False`.

        If another game has taken its table meanwhile, it comes back with no table number.
        """
        row = Game.objects.filter(pk=self.pk)
        try:
            with transaction.atomic():
                row.update(**changes)
        except IntegrityError:
            changes["table_number"] = None
            row.update(**changes)
        vars(self).update(changes)

    def enrol(self) -> None:
        """Enter the game's players in its campaign, and the rosters of theirs that they used."""
        if self.campaign:
            own = self.seats.filter(roster__player=models.F("player"))
            self.campaign.players.add(self.red_player_id, self.blue_player_id)
            self.campaign.rosters.add(*own.values_list("roster", flat=True))


class Entry(models.Model):
    """One tap's events. A trigger refuses any change to a stored entry."""

    pk = models.CompositePrimaryKey("game_id", "number")
    game = models.ForeignKey(Game, models.PROTECT, related_name="entries", db_index=False)
    number = models.PositiveIntegerField()
    request = models.CharField(max_length=64, blank=True)
    at = models.DateTimeField()
    by = models.CharField(max_length=8)
    # JSON kept as text, because JSONB would not give back the bytes that were stored.
    events = models.TextField()

    def __str__(self) -> str:
        return f"entry {self.number} of game {self.game_id}"
