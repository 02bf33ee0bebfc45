"""Vials that models fill at pits, carry, steal, and extract for points."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec.structs import replace

from scoring.engine.briefs import Brief
from scoring.engine.events import Event
from scoring.engine.forces import Side, System, Unit
from scoring.engine.maps import Marker, marker
from scoring.engine.mechanic import Correction, Events, Mechanic, Report, Who, command
from scoring.engine.prompts import Chip, Field, Form, Option, button
from scoring.engine.scenario import Scenario
from scoring.engine.score import ScoreLine, line
from scoring.engine.settings import setting
from scoring.engine.state import END, Setup, State, derived
from scoring.engine.taps import Tap, refuse
from scoring.engine.words import counted
from scoring.mechanics.casualties import Casualties
from scoring.mechanics.doers import Credit, Crediting, Done, acting, can_act, model_field
from scoring.mechanics.escalation import opened

EXTRACTED, STOLEN, FAR = "vial extracted", "stolen vial extracted", "vial extracted on the far side"
_PLACES = {"near": "Elsewhere", "far": "In the enemy's zone"}


class VialMoved(Done, frozen=True):
    def apply(self, state: State) -> State:
        """The three kinds are kept as one, since what a model carries depends on their order."""
        return state.with_facts(VialMoved, sorted((*state.ever(VialMoved), self), key=_turn))


def _turn(fact: VialMoved) -> int:
    return fact.turn


class VialFilled(VialMoved, frozen=True, tag="vial.filled/1"):
    pit: str
    name: str

    def tell(self, setup: Setup) -> str:
        return f"{self.doer(setup)} filled a vial at {self.name}."


class VialTaken(VialMoved, frozen=True, tag="vial.taken/1"):
    giver: str

    def tell(self, setup: Setup) -> str:
        return f"{self.doer(setup)} took a vial from {setup.title(setup.units[self.giver])}."


class VialExtracted(VialMoved, frozen=True, tag="vial.extracted/1"):
    place: str
    stolen: bool
    points: int

    def tell(self, setup: Setup) -> str:
        vial = "a stolen vial" if self.stolen else "a vial"
        where = " in the enemy's zone" if self.place == "far" else ""
        return f"{self.doer(setup)} extracted {vial}{where}."


@derived
def _loads(state: State) -> dict[str, list[bool]]:
    """Each model's vials, as whether it stole them. Stolen ones come last, and leave first."""
    loads: dict[str, list[bool]] = {id: [] for id in state.setup.units}
    for fact in state.all(VialMoved):
        if isinstance(fact, VialFilled):
            loads[fact.unit].insert(0, False)
        elif isinstance(fact, VialTaken):
            del loads[fact.giver][:1]
            stolen = state.setup.units[fact.giver].side != fact.side
            loads[fact.unit] = sorted([*loads[fact.unit], stolen])
        else:
            del loads[fact.unit][-1:]
    return loads


def _extracted(state: State) -> list[VialExtracted]:
    return [fact for fact in state.all(VialMoved) if isinstance(fact, VialExtracted)]


class Vials(Crediting, frozen=True, tag="vials"):
    title: ClassVar[str] = "Pits and vials"
    system: ClassVar[System] = "warband"

    name: Annotated[str, setting("A pit's name", "book")] = "Ichor Pit"
    pits: Annotated[int, setting("How many pits", "book", 1, 12)] = 3
    stock: Annotated[int, setting("Vials in each", "book", 1, 20)] = 6
    load: Annotated[int, setting("The most that a model carries", "book", 1, 20)] = 3
    points: Annotated[int, setting("VP for each vial extracted", "book", 0, 100)] = 1

    def needs(self) -> Iterable[type[Mechanic]]:
        return (Casualties,)

    def problems(self, scenario: Scenario) -> Iterable[str]:
        if not self.name:
            yield "The pits need a name."

    def _pits(self, state: State) -> dict[str, str]:
        """Their names, by key. Explosions open more."""
        first = {str(n): f"{self.name} {n}" for n in range(1, self.pits + 1)}
        return first | {f"pile{fact.pile}": f"{fact.name}'s pit" for fact in opened(state)}

    def _stocks(self, state: State) -> dict[str, int]:
        filled = Counter(f.pit for f in state.all(VialMoved) if isinstance(f, VialFilled))
        return {pit: self.stock - filled[pit] for pit in self._pits(state)}

    def unit_forms(self, state: State, unit: Unit) -> Iterable[Form]:
        if not can_act(state, unit):
            return
        key, loads, names = f"unit-{unit.id}", _loads(state), self._pits(state)
        if loads[unit.id]:
            buttons = tuple(
                button(label, "vials.extract", note=f"+{self.points}", by=unit.id, place=place)
                for place, label in reversed(_PLACES.items())
            )
            yield Form(f"{key}-extract", buttons, "Extracts a vial", leads=True)
        if len(loads[unit.id]) >= self.load:
            return
        if buttons := tuple(
            button(names[pit], "vials.fill", note=f"{left} left", by=unit.id, pit=pit)
            for pit, left in self._stocks(state).items()
            if left > 0
        ):
            yield Form(f"{key}-fill", buttons, "Fills a vial at", leads=True)
        if buttons := tuple(
            button(state.setup.title(other), "vials.take", tone=other.side, by=unit.id, giver=id)
            for id, other in state.setup.units.items()
            if loads[id] and id != unit.id
        ):
            yield Form(f"{key}-take", buttons, "Takes a vial from", leads=True)

    def badges(self, state: State) -> Iterable[tuple[str, str]]:
        return ((id, counted(len(load), "vial")) for id, load in _loads(state).items() if load)

    def chips(self, state: State) -> Iterable[Chip]:
        if state.turn and state.step != END:
            left = ", ".join(map(str, self._stocks(state).values()))
            yield Chip("Vials in the pits", left, rule="Tap a model's name to fill or extract one.")

    def markers(self, state: State) -> Iterable[Marker]:
        stocks = self._stocks(state)
        for n in range(1, self.pits + 1):
            left = stocks[str(n)]
            status = f"{counted(left, 'vial')} left"
            yield replace(marker(f"{self.name} {n}", "pit"), spent=not left, status=status)

    def briefing(self, state: State) -> Iterable[Brief]:
        rule = (
            f"{self.points} VP for each vial extracted. Each {self.name} holds {self.stock}, "
            f"and a model carries at most {self.load}."
        )
        yield Brief("scoring", "Vials", rule)

    def credited(self) -> Iterable[str]:
        return EXTRACTED, STOLEN, FAR

    def credits(self, state: State) -> Iterable[Credit]:
        for fact in _extracted(state):
            counts = {EXTRACTED: True, STOLEN: fact.stolen, FAR: fact.place == "far"}
            yield from (Credit(what, fact.side, fact.unit, fact) for what in counts if counts[what])

    def lines(self, state: State, side: Side) -> Iterable[ScoreLine]:
        for fact in _extracted(state):
            if fact.side == side:
                name = state.setup.units[fact.unit].name
                yield line("Vials", f"Extracted by {name}, turn {fact.turn}", fact.points)

    def corrections(self, state: State) -> Iterable[Correction]:
        pits = tuple(Option(pit, name) for pit, name in self._pits(state).items())
        places = tuple(Option(place, label) for place, label in _PLACES.items())
        for verb, done, kind, field in (
            ("fill", "filled", VialFilled, Field("pit", "At", "select", pits)),
            ("take", "taken", VialTaken, model_field(state, "giver", "From")),
            ("extract", "extracted", VialExtracted, Field("place", "Where", "radio", places)),
        ):
            yield Correction(
                f"Add or take back a vial {done}",
                f"vials.{verb}",
                (kind,),
                (model_field(state), field),
                about=("by", field.name),
                happens="often",
                name=f"correct_{verb}",
            )

    def reported(self, event: Event) -> Report | None:
        match event:
            case VialFilled(unit=by, pit=pit):
                return Report("vials.fill", {"by": by, "pit": pit})
            case VialTaken(unit=by, giver=giver):
                return Report("vials.take", {"by": by, "giver": giver})
            case VialExtracted(unit=by, place=place):
                return Report("vials.extract", {"by": by, "place": place})
        return None

    def _model(self, state: State, tap: Tap, *, gains: bool) -> Unit:
        unit = acting(state, tap)
        title, load = state.setup.title(unit), len(_loads(state)[unit.id])
        if load != len(_loads(tap.seen)[unit.id]):
            refuse(f"Another device has just changed the vials of {title}. Look, and tap again.")
        if gains and load >= self.load:
            refuse(f"{title} carries {counted(load, 'vial')} already, which is the most.", "by")
        if not (gains or load):
            refuse(f"{title} carries no vial.", "by")
        return unit

    @command(Who.SCORER, "battle")
    def fill(self, state: State, tap: Tap) -> Events:
        pit = tap.choice("pit", self._pits(state), "Choose a pit.")
        name = self._pits(state)[pit]
        if self._stocks(state)[pit] <= 0:
            refuse(f"{name} is dry: it held {counted(self.stock, 'vial')}.", "pit")
        unit = self._model(state, tap, gains=True)
        yield VialFilled(state.turn_played, unit.side, unit.id, pit, name)

    @command(Who.SCORER, "battle")
    def take(self, state: State, tap: Tap) -> Events:
        unit, giver = self._model(state, tap, gains=True), tap.unit("giver", "Say who had it.")
        if giver == unit or not _loads(state)[giver.id]:
            refuse("Choose another model that carries a vial.", "giver")
        yield VialTaken(state.turn_played, unit.side, unit.id, giver.id)

    @command(Who.SCORER, "battle")
    def extract(self, state: State, tap: Tap) -> Events:
        unit = self._model(state, tap, gains=False)
        place, stolen = tap.choice("place", _PLACES, "Say where."), _loads(state)[unit.id][-1]
        yield VialExtracted(state.turn_played, unit.side, unit.id, place, stolen, self.points)
