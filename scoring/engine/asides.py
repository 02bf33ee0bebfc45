"""What goes on beside a game: looks at secrets, calls for the referee, notes and signatures."""

from collections.abc import Iterator
from typing import ClassVar

from scoring.engine.events import Aside
from scoring.engine.forces import SIDES, Side
from scoring.engine.mechanic import Events, Mechanic, Who, command
from scoring.engine.prompts import REASON, Field, Form, button
from scoring.engine.seats import SeatMoved
from scoring.engine.state import Setup, State
from scoring.engine.taps import Tap, refuse

LOOK, HIDE, RESTORED = "desk.look", "desk.hide", "desk.restored"
LONGEST_NOTES = 10_000


class Looked(Aside, frozen=True, tag="secret.looked/1"):
    side: Side | None  # None is a backup, which holds both sides' secrets.

    def tell(self, setup: Setup) -> str:
        if self.side:
            return f"Opened {setup.name(self.side)}'s private screen."
        return "Downloaded a backup, which holds this game's sealed choices."


class LookEnded(Aside, frozen=True, tag="secret.hidden/1"):
    side: Side

    def tell(self, setup: Setup) -> str:
        return f"Closed {setup.name(self.side)}'s private screen."


class ClubRestored(Aside, frozen=True, tag="club.restored/1"):
    made: str = ""  # When the backup was made, in words, if that is known.

    def tell(self, setup: Setup) -> str:
        made = f" made {self.made}" if self.made else ""
        return (
            f"The club was restored from a backup{made}. "
            "Any look at a secret since that backup is not in this log."
        )


class Paired(Aside, frozen=True, tag="phone.paired/1"):
    side: Side

    def tell(self, setup: Setup) -> str:
        return (
            f"Paired a phone for {setup.name(self.side)}, which shows that side's sealed choices."
        )


class RefereeCalled(Aside, frozen=True, tag="referee.summoned/1"):
    side: Side | None  # None is the referee's answer.

    def tell(self, setup: Setup) -> str:
        return (
            f"{setup.name(self.side)} called the referee."
            if self.side
            else "The call was answered."
        )


class ScorersSet(Aside, frozen=True, tag="scorers.set/1"):
    players: bool

    def tell(self, setup: Setup) -> str:
        return f"The {'players keep' if self.players else 'referee keeps'} the score."


class Filed(Aside, frozen=True, tag="game.filed/1"):
    in_campaign: bool

    def tell(self, setup: Setup) -> str:
        return f"The game now {'belongs to a campaign' if self.in_campaign else 'stands alone'}."


class Noted(Aside, frozen=True, tag="notes.written/1"):
    text: str

    def tell(self, setup: Setup) -> str:
        return "The referee's notes were updated."


class Confirmed(Aside, frozen=True, tag="result.confirmed/1"):
    side: Side
    verdict: str  # What was agreed to. A corrected result has to be confirmed again.

    def tell(self, setup: Setup) -> str:
        return f"{setup.name(self.side)} confirmed the result."


def players_score(state: State) -> bool:
    changes = state.said(ScorersSet)
    return changes[-1].players if changes else state.setup.players_score


def in_campaign(state: State) -> bool:
    changes = state.said(Filed)
    return changes[-1].in_campaign if changes else state.setup.in_campaign


def callers(state: State) -> tuple[Side, ...]:
    calling: set[Side] = set()
    for call in state.said(RefereeCalled):
        calling = calling | {call.side} if call.side else set()
    return tuple(side for side in SIDES if side in calling)


def notes(state: State) -> str:
    written = state.said(Noted)
    return written[-1].text if written else ""


def _verdict(state: State) -> str:
    return f"{state.result.score} {state.result.winner or 'draw'}" if state.result else ""


def confirmed_by(state: State) -> tuple[Side, ...]:
    agreed: set[Side] = set()
    for aside in state.asides:
        if isinstance(aside, Confirmed) and aside.verdict == _verdict(state):
            agreed.add(aside.side)
        elif isinstance(aside, SeatMoved):
            # It was the former player who agreed.
            agreed.discard(aside.side)
    return tuple(side for side in SIDES if side in agreed)


def forms(state: State) -> Iterator[Form]:
    """What the referee can do beside the game."""
    if state.over:
        yield Form(
            "reopen", (button("Reopen", "end.reopen"),), "Reopen the game", (REASON,), "fold"
        )
    else:
        now = players_score(state)
        label = "Take it back" if now else "Let the players keep it on their phones"
        change = button(label, "desk.scorers", players="no" if now else "yes")
        who = "The players keep the score" if now else "You keep the score"
        yield Form("scorers", (change,), who, layout="fold")
    text = Field("text", "Everybody can read these", "lines", value=notes(state))
    yield Form("notes", (button("Save", "desk.note"),), "The referee's notes", (text,), "fold")


class Asides(Mechanic, frozen=True, tag="desk"):
    title: ClassVar[str] = "The referee's desk"

    @command(Who.REFEREE, "always")
    def look(self, state: State, tap: Tap) -> Events:
        yield Looked(tap.side())

    @command(Who.REFEREE, "always")
    def hide(self, state: State, tap: Tap) -> Events:
        yield LookEnded(tap.looking or refuse("No private screen is open."))

    @command(Who.REFEREE, "always")
    def restored(self, state: State, tap: Tap) -> Events:
        yield ClubRestored(tap.text("made", most=60))

    @command(Who.REFEREE, "always")
    def copy(self, state: State, tap: Tap) -> Events:
        yield Looked(None)

    @command(Who.REFEREE, "always")
    def copy_to_phone(self, state: State, tap: Tap) -> Events:
        yield Paired(tap.side())

    @command(Who.REFEREE, "always")
    def file(self, state: State, tap: Tap) -> Events:
        yield Filed(tap.choice("campaign", ("yes", "no"), "Say if it is in a campaign.") == "yes")

    @command(Who.OWNER, "always")
    def summon(self, state: State, tap: Tap) -> Events:
        if tap.side() in callers(state):
            refuse("The referee has been called already.")
        yield RefereeCalled(tap.side())

    @command(Who.REFEREE, "always")
    def answer(self, state: State, tap: Tap) -> Events:
        if not callers(state):
            refuse("Nobody is calling.")
        yield RefereeCalled(None)

    @command(Who.REFEREE, "always")
    def scorers(self, state: State, tap: Tap) -> Events:
        players = tap.choice("players", ("yes", "no"), "Choose who keeps the score.") == "yes"
        if players == players_score(state):
            refuse("That is already so.")
        yield ScorersSet(players)

    @command(Who.REFEREE, "always")
    def note(self, state: State, tap: Tap) -> Events:
        if notes(tap.seen) != notes(state):
            refuse(f"Another device has just saved these notes: “{notes(state)}”", "text")
        yield Noted(tap.text("text", most=LONGEST_NOTES))

    @command(Who.OWNER, "always")
    def confirm(self, state: State, tap: Tap) -> Events:
        if not state.result or _verdict(tap.seen) != _verdict(state):
            refuse("The result has changed. Read it again before you confirm it.")
        if tap.side() in confirmed_by(state):
            refuse("You have confirmed this result already.")
        yield Confirmed(tap.side(), _verdict(state))


ASIDES = Asides()
