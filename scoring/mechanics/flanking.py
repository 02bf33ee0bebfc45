"""The attacker sends part of its army round a side edge, to come on in a later turn."""

from collections.abc import Iterable, Mapping
from typing import Annotated, ClassVar

from scoring.engine.briefs import Brief
from scoring.engine.ending import BattleEnded
from scoring.engine.events import Event, Revealed, Secret
from scoring.engine.forces import SIDES, Side, System, Unit
from scoring.engine.maps import Area, Map
from scoring.engine.mechanic import (
    Absence,
    Correction,
    Events,
    Mechanic,
    Report,
    Step,
    Who,
    command,
)
from scoring.engine.presence import taking_part
from scoring.engine.prompts import Chip, Field, Form, Option, Panel, button
from scoring.engine.settings import setting
from scoring.engine.state import END, Setup, State
from scoring.engine.taps import Tap, refuse
from scoring.engine.words import figure
from scoring.mechanics.army_zones import first_zone
from scoring.mechanics.deployment import Deployment, FirstTurnTaken
from scoring.mechanics.length import MOST_TURNS
from scoring.mechanics.roles import Roles, playing
from scoring.mechanics.sealing import seal, sealed_values, sealing_panel, unsealed
from scoring.mechanics.splitting import SHARES, ArmySplit, can_split, check_split, least, worth
from scoring.mechanics.turns import PLAY, REPLY, Played

SPLIT, EDGE = "split", "edge"  # Its steps. The second is also the secret's key.
HANDS = ("left", "right")  # As the flanker sees them from its own table edge.
_MARGIN = 12  # Inches to keep from both players' edges.
_DRAWN = 4  # How far into the table the map shades an edge.
_WHERE = f"along one side edge, at least {_MARGIN}″ from both players' edges"


class EdgeLocked(Event, frozen=True, tag="flanking.locked/1"):
    def tell(self, setup: Setup) -> str:
        return "The flanking force is on its way."


def _flanker(state: State) -> Side:
    (side,) = playing(state, "attacker")
    return side


def _army(state: State) -> list[Unit]:
    return taking_part(state)[_flanker(state)]


def _sent(state: State) -> ArmySplit | None:
    """The split, once there is a flanking force."""
    split = state.last(ArmySplit)
    return split if split and split.units else None


def _edge(state: State) -> str:
    """Left or right, once everybody knows."""
    sent = _sent(state)
    return "".join(state.revealed(sent.side, EDGE) or ()) if sent else ""


def _units_field(state: State) -> Field:
    options = tuple(Option(u.id, f"{u.name} ({figure(u.cost)})") for u in _army(state))
    return Field("units", "The flanking force", "checks", options)


class Flanking(Mechanic, frozen=True, tag="flanking"):
    title: ClassVar[str] = "A flanking force"
    system: ClassVar[System] = "army"

    turn: Annotated[int, setting("It comes on in the attacker's turn", "book", 1, MOST_TURNS)] = 3
    share: Annotated[
        int, setting("Each force has at least 1 point in", "book", min(SHARES), max(SHARES))
    ] = 3
    sealed: Annotated[
        bool, setting("A flanking force's edge stays sealed until it comes on", "house")
    ] = True

    def needs(self) -> Iterable[type[Mechanic]]:
        return (Roles,)

    def warnings(self, setup: Setup) -> Iterable[str]:
        for side in SIDES:
            if not can_split(setup.force(side).units, self.share):
                yield self._indivisible(setup, side)

    def _indivisible(self, setup: Setup, side: Side) -> str:
        return (
            f"{setup.name(side)}'s army cannot make two forces of {SHARES[self.share]} each, "
            "so it can send nobody round the flank."
        )

    def _secrecy(self) -> str:
        if self.sealed:
            return "The edge is sealed until the flanking force comes on."
        return "The edge is shown as soon as it is chosen."

    def briefing(self, state: State) -> Iterable[Brief]:
        yield Brief(
            "setup",
            "The flank",
            "The attacker splits into a frontal and a flanking force, each at least "
            f"{SHARES[self.share]} of its points. Only the frontal force deploys.",
        )
        yield Brief("setup", "Which edge", self._secrecy(), house=True)
        rule = f"The flanking force comes on {_WHERE}. It has no scouts."
        yield Brief("turn", f"The attacker's turn {self.turn}", rule)

    def steps(self) -> Iterable[Step]:
        return Step(SPLIT, "Split"), Step(EDGE, "Flank")

    def waiting(self, state: State) -> bool:
        if state.step == SPLIT:
            return not state.last(ArmySplit)
        return bool(_sent(state)) and not state.last(EdgeLocked)

    def awaits(self, state: State) -> Iterable[Side]:
        sides = (_flanker(state),)
        return sides if state.step == SPLIT else unsealed(state, EDGE, sides)

    def prompt(self, state: State) -> Iterable[Panel]:
        if state.step == SPLIT:
            yield self._splitting(state, _flanker(state))
            return
        side = _flanker(state)
        yield sealing_panel(
            "Which edge?",
            (f"{state.setup.name(side)}'s flanking force comes on in turn {self.turn}.",),
            unsealed(state, EDGE, (side,)),
            button("Lock it and deploy", "flanking.lock", tone="main"),
            (self._secrecy(),),
            setup=state.setup,
            sides=(side,),
        )

    def _splitting(self, state: State, side: Side) -> Panel:
        army, title = _army(state), f"Who goes round the flank for {state.setup.name(side)}?"
        if not can_split(army, self.share):
            whole = button("Deploy the whole army", "flanking.split", side=side, tone="main")
            return Panel(title, (self._indivisible(state.setup, side),), (Form(SPLIT, (whole,)),))
        low = least(army, self.share)
        rule = (
            f"Tick {figure(low)} to {figure(worth(army) - low)} points' worth, so that each "
            f"force has {SHARES[self.share]} of the army."
        )
        send = button("Send them", "flanking.split", side=side, tone="main")
        return Panel(
            title, (rule,), (Form(SPLIT, (send,), fields=(_units_field(state),)),), side=side
        )

    def private(self, state: State, side: Side, secrets: Mapping[str, Secret]) -> Iterable[Panel]:
        if state.step == EDGE and side == _flanker(state) and (side, EDGE) not in state.shown:
            sealed = sealed_values(secrets, EDGE)
            buttons = tuple(
                button(f"My {hand}", "flanking.seal", side=side, chosen=hand in sealed, edge=hand)
                for hand in HANDS
            )
            title = f"{'Change' if sealed else 'Seal'} your flanking edge"
            rule = "Left and right are as you see them from your own table edge."
            yield Panel(title, (rule,), (Form(f"edge-{side}", buttons),), side=side)

    def _is_on(self, state: State) -> bool:
        """Whether the force has come on. That follows from the turn, so it is never recorded."""
        if state.turn != self.turn:
            return state.turn > self.turn
        called, first = state.last(BattleEnded), state.last(FirstTurnTaken)
        step = called.step if called and called.turn == state.turn else state.step
        still_to_come = set(state.setup.scenario.steps_before_play)
        if REPLY in state.setup.scenario.steps and first and first.side != _flanker(state):
            still_to_come.add(PLAY)
        return step not in still_to_come

    def absences(self, state: State) -> Iterable[tuple[str, Absence]]:
        if not (sent := _sent(state)) or self._is_on(state):
            return ()
        why = f"is with the flanking force until {state.setup.name(sent.side)}'s turn {self.turn}"
        away = Absence("Flanking", why, takes_part=True)
        return ((id, away) for id in sent.units)

    def _due(self, state: State) -> bool:
        """Whether the force is coming on, by an edge that is still sealed."""
        return bool(_sent(state)) and self._is_on(state) and not _edge(state)

    def extras(self, state: State) -> Iterable[Panel]:
        if state.step in (PLAY, REPLY) and self._due(state):
            side = _flanker(state)
            reveal = button("Reveal the edge", "flanking.reveal", side=side, tone=side)
            title = f"{state.setup.name(side)}'s flanking force comes on"
            yield Panel(title, forms=(Form("flank", (reveal,)),), side=side)

    def react(self, state: State, event: Event, tap: Tap) -> Events:
        """A table that played the turn without asking has seen the edge by now."""
        if isinstance(event, Played) and self._due(state) and not tap.retold:
            return (Revealed(_flanker(state), EDGE, tap.vault[_flanker(state), EDGE]),)
        return ()

    def chips(self, state: State) -> Iterable[Chip]:
        if not (sent := _sent(state)) or state.step == END or state.turn > self.turn:
            return
        name, edge = state.setup.name(sent.side), _edge(state)
        if edge and self._is_on(state):
            rule = f"It comes on along that edge, {_MARGIN}″ from both players' edges. No scouts."
            yield Chip("Flanking force", f"on {name}'s {edge}", sent.side, rule)
        elif state.turn:
            due = "now" if self._is_on(state) else f"in {name}'s turn {self.turn}"
            yield Chip("Flanking force", f"due {due}", sent.side)

    def ground(self, state: State) -> Map | None:
        """Both side edges are marked, until one of them is known."""
        if not (table := state.mechanic(Deployment)) or (
            state.last(ArmySplit) and not _sent(state)
        ):
            return None
        side, edge = next(iter(playing(state, "attacker")), None), _edge(state)
        facing = -1 if side not in (None, first_zone(state)) else 1
        areas = tuple(
            Area(
                0,
                way * facing * (table.width - _DRAWN) / 2,
                table.depth - 2 * _MARGIN,
                _DRAWN,
                "Flanking force" if edge else "Flank?",
                side if edge else None,
            )
            for way, hand in zip((1, -1), HANDS, strict=True)
            if edge in ("", hand)
        )
        return Map(0, 0, areas)

    def report(self, state: State) -> Iterable[Panel]:
        if sent := _sent(state):
            rules, name = [sent.tell(state.setup)], state.setup.name(sent.side)
            if not self._is_on(state):
                rules.append("The battle ended before they came on.")
            elif edge := _edge(state):
                rules.append(f"They came on in turn {self.turn}, on {name}'s {edge}.")
            yield Panel("The flank", tuple(rules))

    def feats(self, state: State) -> Iterable[tuple[str, str]]:
        return ((id, "absent") for id, _ in self.absences(state))

    def corrections(self, state: State) -> Iterable[Correction]:
        if _sent(state):
            yield Correction(
                "Correct who went round the flank",
                "flanking.split",
                (ArmySplit,),
                (_units_field(state),),
                happens="once",
                first_turn=0,
                removable=False,
            )

    def reported(self, event: Event) -> Report | None:
        if isinstance(event, ArmySplit):
            return Report("flanking.split", {"side": event.side, "units": " ".join(event.units)})
        return None

    @command(Who.OWNER, (SPLIT,))
    def split(self, state: State, tap: Tap) -> Events:
        side, army = tap.side(), _army(state)
        if side != _flanker(state):
            refuse(f"Only {state.setup.name(_flanker(state))} has a flanking force.")
        # A split that was fair when made stands, whoever turns out to have straggled.
        stands = tap.retold and not tap.corrects
        allowed = state.setup.force(side).units if stands else army
        flanking = tap.units("units", allowed, "Tick only units of the flanker's own army.")
        if not stands and (flanking or can_split(army, self.share)):
            check_split(army, flanking, self.share)
        yield ArmySplit(side, tuple(unit.id for unit in flanking if unit in army))

    @command(Who.PRIVATE, (EDGE,))
    def seal(self, state: State, tap: Tap) -> Events:
        if (side := tap.side()) != _flanker(state):
            refuse(f"Only {state.setup.name(_flanker(state))} has a flanking force.")
        hand = tap.choice("edge", HANDS, "Choose the left edge or the right.")
        secret = Secret("flanking edge", (hand,), f"the {hand}")
        yield seal(state, side, EDGE, secret)
        if not self.sealed:
            yield Revealed(side, EDGE, secret)

    @command(Who.SCORER, (EDGE,))
    def lock(self, state: State, tap: Tap) -> Events:
        if unsealed(state, EDGE, (_flanker(state),)):
            refuse(f"{state.setup.name(_flanker(state))} has not sealed an edge yet.")
        yield EdgeLocked()

    @command(Who.OWNER, (PLAY, REPLY))
    def reveal(self, state: State, tap: Tap) -> Events:
        side = _flanker(state)
        if tap.side() != side or not _sent(state):
            refuse(f"{state.setup.name(tap.side())} has no flanking force.")
        if edge := _edge(state):
            refuse(f"The edge is known already: {state.setup.name(side)}'s {edge}.")
        if not self._is_on(state):
            refuse(f"The edge stays sealed until {state.setup.name(side)}'s turn {self.turn}.")
        yield Revealed(side, EDGE, tap.vault[side, EDGE])
