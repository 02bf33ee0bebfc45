"""Unforeseen Events: a roll at the start of each turn after the first."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, NamedTuple

from msgspec.structs import replace

from scoring.engine.briefs import Brief
from scoring.engine.dice import Dice
from scoring.engine.events import Event, InTurn
from scoring.engine.maps import Marker, marker
from scoring.engine.mechanic import (
    Correction,
    Events,
    Mechanic,
    Report,
    Step,
    Who,
    command,
)
from scoring.engine.prompts import Chip, Field, Item, Listing, Option, Panel, dice_pad
from scoring.engine.settings import setting
from scoring.engine.state import END, Setup, State, derived
from scoring.engine.taps import Tap, refuse
from scoring.engine.words import because, counted, listed
from scoring.mechanics.roll_offs import RolledOff, roll_off, roll_off_form, roll_off_winner

CRATERS, CRATER_COUNT, CALM = "craters", 6, "calm"
_EXTENDS = "A repeat extends the event, and does not stack."
_STACKS = "Repeated fog or rain stacks. Craters are placed only once."


class Effect(NamedTuple):
    name: str
    rule: str


EFFECTS = {
    "fog": Effect("Rising Fog", "Ranged weapons' range, and short range, are halved."),
    "rain": Effect("Rain, Mud & Guts", "Melee attacks take −2 dice."),
    CRATERS: Effect("Deep Craters", "Models can jump or fall into a crater, and must climb out."),
}


class UnforeseenRolled(InTurn, frozen=True, tag="unforeseen.rolled/1"):
    dice: Dice
    happens: bool

    def tell(self, setup: Setup) -> str:
        return f"{'An' if self.happens else 'No'} Unforeseen Event ({self.dice})."


class UnforeseenBegan(InTurn, frozen=True, tag="unforeseen.began/1"):
    kind: str
    until: int | None  # None is the rest of the game.
    dice: Dice | None = None
    reason: str = ""

    def tell(self, setup: Setup) -> str:
        if self.kind == CALM:
            return f"No Unforeseen Event in turn {self.turn}.{because(self.reason)}"
        lasts = f"to the end of turn {self.until}" if self.until else "for the rest of the game"
        dice = f" ({self.dice})" if self.dice else f" from turn {self.turn}"
        return f"{EFFECTS[self.kind].name}{dice}, {lasts}.{because(self.reason)}"


class CraterDug(InTurn, frozen=True, tag="unforeseen.crater/1"):
    dice: Dice
    depth: int

    def tell(self, setup: Setup) -> str:
        return f"A crater is {self.depth}″ deep ({self.dice})."


@derived
def _begun(state: State) -> list[UnforeseenBegan]:
    by_turn = {fact.turn: fact for fact in state.all(UnforeseenBegan)}
    return [fact for _, fact in sorted(by_turn.items()) if fact.kind != CALM]


def has_craters(state: State) -> bool:
    return any(fact.kind == CRATERS for fact in _begun(state))


def _this_turn(state: State) -> UnforeseenRolled | None:
    rolled = state.last(UnforeseenRolled)
    return rolled if rolled and rolled.turn == state.turn else None


class Unforeseen(Mechanic, frozen=True, tag="unforeseen"):
    title: ClassVar[str] = "Unforeseen Events"

    on: Annotated[int, setting("An event happens on a D6 of at least", "text", 1, 6)] = 5
    lasts: Annotated[int, setting("Turns that fog and rain last", "text", 1, 12)] = 2
    only_one: Annotated[
        bool,
        setting("Stop rolling after the first event, as Rulebook 1.0.2 does", "book", offered=True),
    ] = False
    stacks: Annotated[bool, setting("Repeated fog or rain stacks as well as extends", "house")] = (
        False
    )

    def steps(self) -> Iterable[Step]:
        yield Step("unforeseen", "Unforeseen Events", each_turn=True)

    def waiting(self, state: State) -> bool:
        if any(fact.turn == state.turn for fact in state.all(UnforeseenBegan)):
            return False
        if rolled := _this_turn(state):
            return rolled.happens
        return state.turn > 1 and not (self.only_one and _begun(state))

    def prompt(self, state: State) -> Iterable[Panel]:
        if _this_turn(state):
            rule = ", ".join(f"{n} {e.name}" for n, e in enumerate(EFFECTS.values(), 1)) + "."
            pad = dice_pad("event", "unforeseen.draw", "Which event?", 1, 3)
            repeat = _STACKS if self.stacks else _EXTENDS
            yield Panel(
                "Something happens", (rule,), (pad,), house=(repeat,) if _begun(state) else ()
            )
        else:
            rule = f"On a {self.on} or more, an Unforeseen Event takes place."
            pad = dice_pad("omen", "unforeseen.roll", "The event roll", 1, 6)
            yield Panel(f"Turn {state.turn} begins", (rule,), (pad,))

    def extras(self, state: State) -> Iterable[Panel]:
        fresh = next((fact for fact in _begun(state) if fact.kind == CRATERS), None)
        if not fresh or fresh.turn != state.turn or state.step == END:
            return
        dug, winner = len(state.all(CraterDug)), roll_off_winner(state, CRATERS)
        ask = "Who places the first?"
        forms = [] if winner else [roll_off_form("unforeseen.dig", ask, state.setup)]
        if dug < CRATER_COUNT:
            label = f"Depth of crater {dug + 1}, plus 3″"
            forms.append(dice_pad("depth", "unforeseen.sound", label, 1, 3, crater=str(dug)))
        first = state.setup.name(winner) if winner else "a roll-off's winner"
        rule = (
            f"Starting with {first}, place {CRATER_COUNT} craters in turn, outside the deployment "
            "zones and over 2″ from terrain and models. Noting their depths here is optional."
        )
        yield Panel("Deep Craters", (rule,), tuple(forms))

    def markers(self, state: State) -> Iterable[Marker]:
        depths = [crater.depth for crater in state.all(CraterDug)]
        for n in range(CRATER_COUNT) if has_craters(state) else ():
            crater = replace(marker(f"Crater {n + 1}", "pit"), late=True)
            yield replace(crater, status=f"{depths[n]}″ deep") if n < len(depths) else crater

    def briefing(self, state: State) -> Iterable[Brief]:
        rule = f"As each turn after the first begins, roll a D6. On {self.on} or more, roll a D3."
        yield Brief("turn", self.title, rule + (" A game has only one." if self.only_one else ""))
        for n, (kind, effect) in enumerate(EFFECTS.items(), 1):
            lasts = f"It lasts {counted(self.lasts, 'turn')}."
            if kind == CRATERS:
                lasts = f"Place {CRATER_COUNT} in turn, outside the zones, each D3 + 3″ deep."
            yield Brief("turn", f"{n}: {effect.name}", f"{effect.rule} {lasts}")

    def chips(self, state: State) -> Iterable[Chip]:
        if state.step == END:
            return
        lasting = [f for f in _begun(state) if f.until is None or f.until >= state.turn]
        for kind, effect in EFFECTS.items():
            live = [fact for fact in lasting if fact.kind == kind]
            if not live:
                continue
            until, rule = live[-1].until, effect.rule
            text = f"through turn {min(until, state.length)}" if until else "to the end"
            if self.stacks and until and len(live) > 1:
                text += f", ×{len(live)}"
            if kind == CRATERS and (dug := state.all(CraterDug)):
                rule += f" Depths: {listed(f'{crater.depth}″' for crater in dug)}."
            yield Chip(effect.name, text, rule=rule)

    def corrections(self, state: State) -> Iterable[Correction]:
        kinds = Option(CALM, "No event"), *(Option(k, e.name) for k, e in EFFECTS.items())
        yield Correction(
            "Correct an Unforeseen Event",
            "unforeseen.settle",
            (UnforeseenBegan, UnforeseenRolled),
            (Field("kind", "What really began", "select", kinds),),
            first_turn=2,
            removable=False,
        )

    def reported(self, event: Event) -> Report | None:
        if isinstance(event, UnforeseenBegan):
            do = "unforeseen.draw" if event.dice else "unforeseen.settle"
            return Report(do, {"kind": event.kind}, event.dice)
        if isinstance(event, UnforeseenRolled) and not event.happens:
            return Report("unforeseen.roll", {"kind": CALM}, event.dice)
        return None

    def undermined(self, event: Event, was: State, now: State) -> bool:
        """Nobody dug craters that never were, or rolled again after a game's only event."""
        if isinstance(event, UnforeseenRolled):
            return self.waiting(was) and not self.waiting(now)
        digging = isinstance(event, RolledOff) and event.topic == CRATERS
        return (digging or isinstance(event, CraterDug)) and not has_craters(now)

    def report(self, state: State) -> Iterable[Panel]:
        items = tuple(Item(EFFECTS[f.kind].name, note=f"Turn {f.turn}") for f in _begun(state))
        if items:
            yield Panel("Unforeseen Events", figures=(Listing("", items),))

    def _until(self, kind: str, turn: int) -> int | None:
        return None if kind == CRATERS else turn + self.lasts - 1

    @command(Who.SCORER, ("unforeseen",))
    def roll(self, state: State, tap: Tap) -> Events:
        if _this_turn(state):
            refuse("The D6 has been rolled. Now roll the D3.")
        dice = tap.dice(1, 6)
        yield UnforeseenRolled(state.turn, dice, dice.total >= self.on)

    @command(Who.SCORER, ("unforeseen",))
    def draw(self, state: State, tap: Tap) -> Events:
        if not _this_turn(state):
            refuse("Roll the D6 first.")
        dice = tap.dice(1, 3)
        kind = list(EFFECTS)[dice.total - 1]
        yield UnforeseenBegan(state.turn, kind, self._until(kind, state.turn), dice)

    @command(Who.SCORER, "battle")
    def dig(self, state: State, tap: Tap) -> Events:
        if not has_craters(state):
            refuse("There are no craters.")
        yield roll_off(state, tap, CRATERS, "to place the first crater")

    @command(Who.SCORER, "battle")
    def sound(self, state: State, tap: Tap) -> Events:
        crater = tap.number("crater", "A crater", 0, CRATER_COUNT - 1)
        if not has_craters(state) or crater != len(state.all(CraterDug)):
            refuse("That crater does not need a depth.")
        dice = tap.dice(1, 3)
        yield CraterDug(state.turn, dice, dice.total + 3)

    @command(Who.CORRECTION, ("unforeseen",))
    def settle(self, state: State, tap: Tap) -> Events:
        """What really began, whatever dice were recorded."""
        kind = tap.choice("kind", (CALM, *EFFECTS), "Say what began.")
        if kind != CALM and self.only_one and _begun(state):
            refuse("There had been an event already, and this game has only one.", "kind")
        yield UnforeseenBegan(state.turn, kind, self._until(kind, state.turn))
