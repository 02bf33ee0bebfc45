"""A round's draft: making it, swapping players in it, and saying what it could not avoid."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from itertools import count, islice
from random import SystemRandom

from games.campaigns.standings import Ledger
from games.models import Attendance, Game, Pairing, Round
from games.rounds.scenarios import Chooser
from games.rounds.sheets import Sheet
from scoring.engine.forces import SIDES
from scoring.rounds.pairing import Entrant, Field
from scoring.rounds.seating import red_and_blue, tables_for

_LOTS = SystemRandom()


def field_of(ledger: Ledger, round: Round, players: Collection[int]) -> Field:
    """Those players, with what each has had. A game that is still being played is a meeting."""
    met: dict[int, Counter[int]] = defaultdict(Counter)
    tables, sides = defaultdict(list), defaultdict(list)
    unfinished = list(round.campaign.games.in_progress().values_list("red_player", "blue_player"))
    earlier = Pairing.objects.filter(
        round__campaign=round.campaign, round__number__lt=round.number, blue__isnull=False
    )
    columns = "red", "blue", "table_number", "on_paper", "game"
    for red, blue, table, on_paper, game in earlier.order_by("round__number").values_list(*columns):
        if on_paper and not game:
            unfinished.append((red, blue))
        for side, player in zip(SIDES, (red, blue), strict=True):
            tables[player].append(table)
            sides[player].append(side)
    for red, blue in unfinished:
        met[red][blue] += 1
        met[blue][red] += 1

    def entrant(player: int) -> Entrant:
        s = ledger.players[player]
        met[player].update({opponent: len(games) for opponent, games in s.against.items()})
        return Entrant(
            player, s.points, s.place, s.byes, met[player], tables[player], sides[player]
        )

    present = set(players) & ledger.players.keys()
    return Field(
        [entrant(player) for player in sorted(present)],
        round.campaign.pairing_method,
        first_round=round.number == 1,
        apart={frozenset(pair) for pair in round.apart},
        fixed=[frozenset(pair) for pair in round.fixed if present.issuperset(pair)],
    )


def free_tables(taken: Collection[int]) -> Iterator[int]:
    return (number for number in count(1) if number not in taken)


def draft(ledger: Ledger, round: Round, rosters: Mapping[int, int | None]) -> None:
    """Pair the players afresh. `rosters` has each one's roster, if any, by the player's id."""
    pairs = field_of(ledger, round, rosters).pairs(_LOTS)
    games = [red_and_blue((one, other), _LOTS) for one, other in pairs if other]
    tables = list(islice(free_tables(Game.objects.tables_in_use()), len(games)))
    pairings = [
        Pairing(
            round=round,
            table_number=table,
            red_id=red.id,
            blue_id=blue.id,
            red_roster_id=rosters[red.id],
            blue_roster_id=rosters[blue.id],
        )
        for (red, blue), table in zip(games, tables_for(games, tables), strict=True)
    ]
    chooser = Chooser(round, pairings, _LOTS)
    for pairing in pairings:
        chooser.choose(pairing)
    byes = [
        Pairing(round=round, red_id=one.id, red_roster_id=rosters[one.id])
        for one, other in pairs
        if not other
    ]
    round.pairings.all().delete()
    Pairing.objects.bulk_create(pairings + byes)


def seats_of(sheet: Sheet) -> dict[int, tuple[Pairing, str]]:
    """Each paired player's pairing and side, by their id."""
    seats = {getattr(t.pairing, f"{s}_id"): (t.pairing, s) for t in sheet.tables for s in SIDES}
    return {**seats, **{bye.red_id: (bye, "red") for bye in sheet.byes}}


def swap(sheet: Sheet, one: int, other: int) -> None:
    """Two players change places. A scenario stays, unless it was chosen for the players."""
    seats = seats_of(sheet)
    (first, its_side), (second, their_side) = seats[one], seats[other]
    for column in ("id", "roster_id"):
        its, theirs = f"{its_side}_{column}", f"{their_side}_{column}"
        values = getattr(first, its), getattr(second, theirs)
        setattr(first, its, values[1])
        setattr(second, theirs, values[0])
    chooser = Chooser(sheet.round, [first, second], _LOTS)
    for pairing in {first, second}:
        by_choice = pairing.on_paper and not pairing.note
        if pairing.blue_id and first != second and not by_choice:
            chooser.choose(pairing, "" if pairing.note else pairing.scenario)
        pairing.save()


def unavoided(ledger: Ledger, sheet: Sheet) -> dict[int, str]:
    """What the referee should know about a pair or a bye, by the pairing's id."""
    field = field_of(ledger, sheet.round, seats_of(sheet))
    entrants, notes = {entrant.id: entrant for entrant in field.entrants}, {}
    for pairing in [*(table.pairing for table in sheet.tables), *sheet.byes]:
        if {pairing.red_id, pairing.blue_id} - {None, *entrants}:
            continue
        cost = field.cost(entrants[pairing.red_id], entrants.get(pairing.blue_id))
        if cost.second_bye:
            notes[pairing.pk] = f"{pairing.red_name} has had a bye already."
        elif cost.rematch:
            notes[pairing.pk] = f"A rematch: {pairing.red_name} and {pairing.blue_name} have met."
        elif cost.high_bye:
            notes[pairing.pk] = f"{pairing.red_name} is not the lowest placed."
        elif cost.kept_apart:
            notes[pairing.pk] = "You asked to keep these two apart."
    return notes


def changes_since(ledger: Ledger, sheet: Sheet) -> Iterator[str]:
    """Who has come or gone since the draft was made."""
    paired = seats_of(sheet)
    for standing in ledger.standings:
        expected = standing.attendance not in (Attendance.AWAY, Attendance.LEFT)
        if standing.player_id in paired and not expected:
            yield f"{standing.name} is paired, but has since said that they are not playing."
        elif standing.player_id not in paired and standing.attendance == Attendance.HERE:
            yield f"{standing.name} has checked in, and is not paired."
