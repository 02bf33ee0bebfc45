"""A campaign's finished games, replayed for its chronicle and put into chapters."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from games.history.game_lists import ListedGame, listed_games
from games.history.report_parts import Report
from games.log.reading import UnreadableLog, replayed, shown, stored_logs
from games.models import Account, Campaign, Game, Round
from games.rounds.sheets import sheets
from scoring.engine import game as rules
from scoring.engine.state import State

BATCH = 50  # Logs read at a time.


@dataclass
class Battle:
    game: ListedGame  # With the players' present names.
    report: Report | None  # None if its log is damaged.
    number: int = 0  # Its place in the chronicle.

    @property
    def title(self) -> str:
        return self.game.title or self.game.scenario_title

    @property
    def state(self) -> State | None:
        return self.report.view.state if self.report else None


class Chapter(NamedTuple):
    title: str
    battles: list[Battle]
    byes: list[str] = []
    unfinished: list[tuple[str, str]] = []  # The two players' names.


def _logs(rows: list[Game]) -> Iterator[tuple[int, rules.Game]]:
    """Replayed afresh, so that the games being played keep their place in memory."""
    for start in range(0, len(rows), BATCH):
        for pk, entries in stored_logs(rows[start : start + BATCH]).items():
            with suppress(UnreadableLog):
                game = shown(replayed(entries)).game
                # It may have been reopened since the list of games was read.
                if game.state.result:
                    yield pk, game


def _battles(campaign: Campaign) -> list[Battle]:
    """Oldest first."""
    rows = list(campaign.games.counting().only("campaign"))
    accounts: dict[int, dict[str, str]] = defaultdict(dict)
    for account in Account.objects.filter(game__campaign=campaign):
        accounts[account.game_id][account.side] = account.text
    reports = {pk: Report(game, accounts[pk]) for pk, game in _logs(rows)}
    listed = reversed(listed_games(row.pk for row in rows))
    return [Battle(game, reports.get(game.id)) for game in listed if game.winner]


def chapters(campaign: Campaign) -> list[Chapter]:
    """One for each round, and then the other games: by day, if there are no rounds."""
    waiting, found = {battle.game.id: battle for battle in _battles(campaign)}, []
    for sheet in sheets(Round.objects.filter(campaign=campaign).exclude(started=None)):
        played = [table.game.pk for table in sheet.tables if table.game]
        found.append(
            Chapter(
                str(sheet.round),
                [waiting.pop(pk) for pk in played if pk in waiting],
                [bye.red_name for bye in sheet.byes],
                [(t.player("red"), t.player("blue")) for t in sheet.tables if t.playing],
            )
        )
    if not found:
        days = groupby(waiting.values(), lambda battle: battle.game.played_on)
        found = [Chapter(f"{day.day} {day:%b %Y}", list(battles)) for day, battles in days]
    elif waiting:
        found.append(Chapter("Other battles", list(waiting.values())))
    for number, battle in enumerate((b for chapter in found for b in chapter.battles), 1):
        battle.number = number
    return found
