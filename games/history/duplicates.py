"""Counting each battle once, however often it is entered.

Two constraints on `Game` stand behind this. All the entries of one battle share a `first_entry`,
and only one of them can be outside the archive. And no two results have one `paper_key`.
"""

from datetime import date
from decimal import Decimal
from hashlib import blake2b
from typing import NamedTuple

from django.db.models import Q, QuerySet

from games.log.reading import load
from games.models import Game
from games.notices import GAME, announce
from scoring.paper import is_paper


class PaperResult(NamedTuple):
    """What two people who enter the same game would agree on, whichever side they call Red."""

    played_on: date
    totals: dict[int, Decimal]  # By player id.

    def next_key(self) -> str:
        """The `paper_key` for one more game with this result.

        Devices that save at the same moment get the same key, so the database lets only one in.
        Call this before `already_entered`, which then sees any game that the key has counted.
        """
        totals = [f"{player}:{total:.2f}" for player, total in sorted(self.totals.items())]
        stem = blake2b(f"{self.played_on} {totals}".encode(), digest_size=16).hexdigest()
        return f"{stem}/{Game.objects.filter(paper_key__startswith=stem).count()}"

    def already_entered(self) -> QuerySet[Game]:
        (one, its_total), (other, their_total) = self.totals.items()
        return Game.objects.counting().filter(
            Q(red_player=one, red_vp=its_total, blue_player=other, blue_vp=their_total)
            | Q(blue_player=one, blue_vp=its_total, red_player=other, red_vp=their_total),
            played_on=self.played_on,
        )


def battle_id(row: Game) -> int:
    return row.first_entry_id or row.pk


def entries_of_battle(row: Game) -> QuerySet[Game]:
    return Game.objects.filter(Q(pk=battle_id(row)) | Q(first_entry=battle_id(row)))


def replacement_of(archived: Game) -> Game | None:
    """The entry of the same battle that counts now."""
    return entries_of_battle(archived).filter(archived=False).first()


def likely_replacements(archived: Game) -> list[Game]:
    """Later paper games that look like the same battle, though nothing links them.

    The referee may have archived a game and entered it afresh, and version 1.0 kept no link at all.
    """
    players = archived.red_player_id, archived.blue_player_id
    red, blue = Q(red_player__in=players), Q(blue_player__in=players)
    same_totals = Q(red_vp=archived.red_vp, blue_vp=archived.blue_vp)
    later = Game.objects.filter(pk__gt=archived.pk, played_on=archived.played_on, archived=False)
    alike = later.filter((red & blue) | ((red | blue) & same_totals)).order_by("pk")
    return [row for row in alike if is_paper(load(row).state)]


def make_way(row: Game) -> None:
    """Archive a game, so that another entry of its battle can count."""
    Game.objects.filter(pk=row.pk).update(archived=True)
    announce(f"{GAME}{row.pk}")
