"""Moving one side of a game to the player who really played it."""

from typing import ClassVar

from msgspec.structs import replace

from scoring.engine.events import Aside
from scoring.engine.forces import SIDES, Side
from scoring.engine.mechanic import Events, Mechanic, Who, command
from scoring.engine.state import Setup, State
from scoring.engine.taps import Tap, refuse

LARGEST_ID = 999_999_999


class SeatMoved(Aside, frozen=True, tag="seat.moved/1"):
    side: Side
    player: str
    player_id: int
    former_player: str
    sealed: bool = False  # The side still had a secret.

    def apply(self, state: State) -> State:
        setup = state.setup
        force = replace(setup.force(self.side), player=self.player, player_id=self.player_id)
        setup = replace(setup, red=force) if self.side == "red" else replace(setup, blue=force)
        return replace(super().apply(state), setup=setup)

    def tell(self, setup: Setup) -> str:
        moved = f"{self.side.title()}'s side was moved from {self.former_player} to {self.player}"
        return f"{moved}, whose phone now shows its sealed choices." if self.sealed else f"{moved}."


class Seats(Mechanic, frozen=True, tag="seats"):
    title: ClassVar[str] = "Who played"

    @command(Who.REFEREE, "always")
    def move(self, state: State, tap: Tap) -> Events:
        """For each side that moves, the tap has its player's name as `red`, and id as `red_id`."""
        players = {side: state.setup.force(side).player_id for side in SIDES}
        moves = []
        for side in filter(tap.get, SIDES):
            players[side] = player_id = tap.number(f"{side}_id", "A player's id", 1, LARGEST_ID)
            former, sealed = state.setup.force(side).player, side in state.keepers
            moves.append(SeatMoved(side, tap.text(side), player_id, former, sealed))
        if not moves:
            refuse("Say who played.")
        if players["red"] == players["blue"]:
            refuse(f"{moves[0].player} cannot play both sides.")
        return moves


SEATS = Seats()
