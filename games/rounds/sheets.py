"""A round as pages show it: its tables, each with whatever game now stands for it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery
from django.utils.timezone import now

from games.models import Campaign, Game, Pairing, Round
from games.models.games import battle
from games.models.statements import Statement, columns, given, given_ids, instance
from games.rounds.cards import Card, shown
from rosters.models import Player, Roster
from scoring.engine.forces import SIDES

# For this long after it starts, a round stays on the board even with all of its results in.
RECENT = timedelta(hours=12)
# What a pairing is shown with: for each, the pairing's field, its model and that model's column.
_NAMES: dict[str, tuple[str, type[Player | Roster], str]] = {
    "red_name": ("red", Player, "name"),
    "blue_name": ("blue", Player, "name"),
    "red_force": ("red_roster", Roster, "name"),
    "blue_force": ("blue_roster", Roster, "name"),
    "system": ("red_roster", Roster, "system"),
}
_JOINED = {name: F(f"{key}__{column}") for name, (key, _, column) in _NAMES.items()}
_LOOKED_UP = {
    name: Subquery(model.objects.filter(pk=OuterRef(key)).order_by().values(column))
    for name, (key, model, column) in _NAMES.items()
}
_PAIRING_COLUMNS = *columns(Pairing), *_NAMES
ROUNDS = Round.objects.select_related("campaign")
_STARTED = Round.objects.filter(started__isnull=False)
_OPEN_PAIRS = Pairing.objects.filter(
    Q(on_paper=True, game=None) | Q(game__in=Game.objects.in_progress())
)
_LATEST = ROUNDS.filter(
    ~Exists(_STARTED.filter(campaign=OuterRef("campaign"), number__gt=OuterRef("number"))),
    started__isnull=False,
    campaign__archived=False,
)
UNFINISHED = Exists(_OPEN_PAIRS.filter(round=OuterRef("pk")))


def _on(since: object) -> QuerySet[Round]:
    return _LATEST.filter(UNFINISHED | Q(started__gt=since)).order_by("-started")


_ON = _on(given("since"))
_ROUND_COLUMNS = *columns(Round), *columns(Campaign, "campaign__")
_ROUNDS_ON = Statement(_ON.values_list(*_ROUND_COLUMNS))
_PAIRS = Statement(
    Pairing.objects.annotate(**_JOINED)
    .filter(round__in=given_ids("rounds"))
    .values_list(*_PAIRING_COLUMNS)
)
# With joins for the names and no DISTINCT, PostgreSQL takes 2.5 ms longer to plan this.
_THEIR_PAIR = Statement(
    Pairing.objects.annotate(**_LOOKED_UP)
    .filter(Q(red=given("player")) | Q(blue=given("player")))
    .filter(round__in=_ON.order_by().values("pk").distinct())
    .order_by("-round__started")
    .values_list(*_PAIRING_COLUMNS, *(f"round__{name}" for name in _ROUND_COLUMNS))[:1]
)
_GAMES = Statement(
    Game.objects.alias(battle=battle())
    .filter(battle__in=given_ids("battles"), archived=False)
    .values_list(*columns(Game))
)


@dataclass
class Table:
    """One pair. Once it has a game, the game says who is playing and where."""

    pairing: Any  # A `Pairing`, with the `_NAMES` of its players and rosters.
    game: Game | None  # None if there is none yet, or it was archived or left the campaign.
    number: int | None

    @property
    def on_paper(self) -> bool:
        """Whether it is waiting for a result, with no game in the app."""
        return bool(self.pairing.on_paper and not self.pairing.game_id)

    @property
    def playing(self) -> bool:
        return self.game.status == Game.PLAYING if self.game else self.on_paper

    @property
    def finished(self) -> bool:
        return bool(self.game and self.game.winner)

    @property
    def untouched(self) -> bool:
        return self.playing and (not self.game or self.game.version == 1)

    @property
    def title(self) -> str:
        return self.game.scenario_title if self.game else str(self.pairing.scenario_title)

    def player(self, side: str) -> str:
        name = self.game.glance[side]["player"] if self.game else None
        return str(name or getattr(self.pairing, f"{side}_name"))

    def force(self, side: str) -> str:
        if self.game:
            return str(self.game.glance[side]["roster"])
        return getattr(self.pairing, f"{side}_force") or ""

    def card(self) -> Card:
        return Card(
            pk=self.pairing.pk,
            game=shown(self.game) if self.game else None,
            number=self.number,
            title=self.title,
            on_paper=self.on_paper,
            playing=self.playing,
            finished=self.finished,
            untouched=self.untouched,
            sides=tuple([(side, self.player(side), self.force(side)) for side in SIDES]),
        )


@dataclass
class Sheet:
    round: Round
    tables: list[Table] = field(default_factory=list)
    byes: list[Any] = field(default_factory=list)  # Like a table's pairing.

    def cards(self) -> list[Card]:
        return [table.card() for table in self.tables]

    @property
    def unfinished(self) -> int:
        return sum(table.playing for table in self.tables)

    @property
    def untouched(self) -> bool:
        return all(table.untouched for table in self.tables)

    @property
    def recent(self) -> bool:
        """Whether it was started or played within the last few hours."""
        moments = [self.round.started, *(t.game.updated for t in self.tables if t.game)]
        return any(moment and now() - moment < RECENT for moment in moments)

    @property
    def system(self) -> str:
        if self.round.campaign.trench_crusade:
            return "warband"
        systems = {table.pairing.system for table in self.tables} - {None}
        return systems.pop() if len(systems) == 1 else ""

    def settle_numbers(self) -> None:
        """A game that has moved to a finished one's table takes that number from it."""
        in_use = Counter(table.number for table in self.tables)
        for table in sorted(self.tables, key=lambda t: (t.playing, bool(t.game))):
            if in_use[table.number] > 1:
                in_use[table.number] -= 1
                table.number = None
        self.tables.sort(key=lambda table: (not table.number, table.number or 0))


def _pairing(row: Sequence[Any]) -> Pairing:
    return instance(Pairing, row, tuple(_NAMES))


def _round(row: Sequence[Any]) -> Round:
    round = instance(Round, row)
    round.campaign = instance(Campaign, row[len(columns(Round)) :])
    return round


def sheets(rounds: Iterable[Round]) -> list[Sheet]:
    found = {each.pk: Sheet(each) for each in rounds}
    pairings = [_pairing(row) for row in _PAIRS.rows(rounds=list(found))] if found else []
    battles = [pairing.game_id for pairing in pairings if pairing.game_id]
    entries = [instance(Game, row) for row in _GAMES.rows(battles=battles)] if battles else []
    games = {game.first_entry_id or game.pk: game for game in entries}
    for pairing in pairings:
        sheet, game = found[pairing.round_id], games.get(pairing.game_id or 0)
        if not pairing.blue_id:
            sheet.byes.append(pairing)
        elif game and game.campaign_id == sheet.round.campaign_id:
            number = game.table_number if game.status == Game.PLAYING else None
            sheet.tables.append(Table(pairing, game, number or pairing.table_number))
        else:
            sheet.tables.append(Table(pairing, None, pairing.table_number))
    for sheet in found.values():
        sheet.settle_numbers()
    return list(found.values())


def sheet_of(round: Round) -> Sheet:
    return sheets([round])[0]


def rounds_on() -> QuerySet[Round]:
    """Each campaign's latest round, if it is recent or still being played. Newest first."""
    return _on(now() - RECENT)


def sheets_on() -> list[Sheet]:
    """Those of `rounds_on`."""
    return sheets(map(_round, _ROUNDS_ON.rows(since=now() - RECENT)))


def pairing_of(player: int) -> Any:
    """Theirs in the newest of `rounds_on` that has them, or None. It is like a table's pairing."""
    for row in _THEIR_PAIR.rows(player=player, since=now() - RECENT):
        pairing = _pairing(row)
        pairing.round = _round(row[len(_PAIRING_COLUMNS) :])
        return pairing
    return None
