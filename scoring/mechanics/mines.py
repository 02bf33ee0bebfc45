"""Markers of which the defender secretly picks some as duds. They are revealed one by one."""

from collections.abc import Iterable, Mapping
from typing import Annotated, ClassVar

from msgspec.structs import replace

from scoring.engine.briefs import Brief
from scoring.engine.events import Event, InTurn, Revealed, Secret
from scoring.engine.forces import Side, Unit
from scoring.engine.maps import Marker, marker
from scoring.engine.mechanic import Correction, Events, Mechanic, Report, Step, Who, command
from scoring.engine.prompts import Chip, Form, Item, Listing, Panel, button
from scoring.engine.scenario import Scenario
from scoring.engine.settings import setting
from scoring.engine.state import Setup, State
from scoring.engine.taps import Tap, refuse
from scoring.engine.words import counted, listed
from scoring.mechanics.doers import Credit, Crediting, Done, acting, can_act, model_field, numbered
from scoring.mechanics.roles import Roles, playing
from scoring.mechanics.sealing import seal, sealed_values, sealing_panel, unsealed

KEY = "mines"
LIVE, DUD = "live", "a dud"
SURVIVED = "mine survived"


class MinesLaid(Event, frozen=True, tag="mines.laid/1"):
    def tell(self, setup: Setup) -> str:
        return "The duds are locked."


class MineFound(InTurn, frozen=True, tag="mine.found/1"):
    """Whether it is live is in the `Revealed` that follows, which no undo can hide again."""

    mine: int
    name: str

    def tell(self, setup: Setup) -> str:
        return f"A model came near {self.name}."


class MineSurvived(Done, frozen=True, tag="mine.survived/1"):
    mine: int
    name: str

    def tell(self, setup: Setup) -> str:
        return f"{self.doer(setup)} survived {self.name}."


def _value(mine: int, nature: str) -> str:
    """The secret holds one of these for every mine, so that each can be revealed alone."""
    return f"{mine} is {nature}"


def _nature(values: Iterable[str], mine: int) -> str:
    return next((nature for nature in (LIVE, DUD) if _value(mine, nature) in values), "")


def _known(state: State, mine: int) -> str:
    """Live or a dud, if that has been revealed."""
    shown = (fact for (_, key), fact in state.shown.items() if key == KEY)
    return _nature([value for fact in shown for value in fact.secret.values], mine)


def _found(state: State) -> dict[int, MineFound]:
    return {fact.mine: fact for fact in state.all(MineFound)}


def _defender(state: State) -> Side:
    (side,) = playing(state, "defender")
    return side


class Mines(Crediting, frozen=True, tag=KEY):
    title: ClassVar[str] = "Mines and secret duds"

    name: Annotated[str, setting("A marker's name", "book")] = "Mine"
    count: Annotated[int, setting("How many the defender places", "book", 2, 20)] = 12
    duds: Annotated[int, setting("How many of them are duds", "book", 1, 19)] = 4
    reach: Annotated[int, setting("Each is revealed by a model this near", "book", 1, 12)] = 3

    def needs(self) -> Iterable[type[Mechanic]]:
        return (Roles,)

    def problems(self, scenario: Scenario) -> Iterable[str]:
        if not self.name:
            yield "Mines need a name."
        if self.duds >= self.count:
            yield "There must be fewer duds than mines."

    @property
    def _numbers(self) -> range:
        return range(1, self.count + 1)

    def _rule(self) -> str:
        return (
            f"The defender places {self.count}, and secretly picks {self.duds} as duds. "
            f"Each is revealed when a model comes within {self.reach}″."
        )

    def steps(self) -> Iterable[Step]:
        yield Step(KEY, "Duds")

    def waiting(self, state: State) -> bool:
        return not state.last(MinesLaid)

    def awaits(self, state: State) -> Iterable[Side]:
        return unsealed(state, KEY, playing(state, "defender"))

    def prompt(self, state: State) -> Iterable[Panel]:
        lock = button("Lock the duds", "mines.lock", tone="main")
        rules = self._rule(), "Number them on the table, and arrange the map to match."
        waiting, sides = list(self.awaits(state)), playing(state, "defender")
        yield sealing_panel(f"{self.name}s", rules, waiting, lock, setup=state.setup, sides=sides)

    def private(self, state: State, side: Side, secrets: Mapping[str, Secret]) -> Iterable[Panel]:
        if state.step == KEY and side == _defender(state) and (side, KEY) not in state.shown:
            sealed = sealed_values(secrets, KEY)
            field = replace(
                numbered("duds", self.name, self.count),
                label=f"Tick {self.duds}",
                kind="checks",
                high=self.duds,
                ticked=tuple(str(n) for n in self._numbers if _nature(sealed, n) == DUD),
            )
            go = button("Seal them", "mines.seal", side=side, tone="main")
            title = f"{'Change' if sealed else 'Seal'} your duds"
            yield Panel(title, forms=(Form(f"duds-{side}", (go,), fields=(field,)),), side=side)

    def _waiting(self, state: State) -> list[int]:
        """A correction can say that one was found, but only a tap in play can reveal it."""
        return [n for n in self._numbers if n not in _found(state) or not _known(state, n)]

    def extras(self, state: State) -> Iterable[Panel]:
        if buttons := tuple(button(str(n), "mines.find", mine=n) for n in self._waiting(state)):
            label = f"Which has a model within {self.reach}″?"
            form = Form("mines", buttons, label, layout="fold")
            rule = "A reveal cannot be unseen."
            yield Panel(f"{self.name}s", (rule,), (form,), self._listing(state, "Revealed"))

    def _listing(self, state: State, title: str = "") -> tuple[Listing, ...]:
        items = tuple(
            Item(fact.name, note=f"{_known(state, n) or 'not revealed'}, turn {fact.turn}")
            for n, fact in _found(state).items()
        )
        return (Listing(title, items),) if items else ()

    def _survivable(self, state: State, unit: Unit) -> list[int]:
        lived = {fact.mine for fact in state.all(MineSurvived) if fact.unit == unit.id}
        fresh = (n for n, fact in _found(state).items() if fact.turn == state.turn_played)
        return [n for n in fresh if n not in lived and _known(state, n) != DUD]

    def unit_forms(self, state: State, unit: Unit) -> Iterable[Form]:
        buttons = tuple(
            button(f"{self.name} {n}", "mines.survive", by=unit.id, mine=n)
            for n in self._survivable(state, unit)
            if _known(state, n) == LIVE
        )
        if buttons and can_act(state, unit):
            yield Form(f"unit-{unit.id}-mine", buttons, "Was caught by, and survived", leads=True)

    def chips(self, state: State) -> Iterable[Chip]:
        """What the newest reveal showed, for the rest of its turn."""
        found = state.last(MineFound)
        if found and found.turn == state.turn and (nature := _known(state, found.mine)):
            yield Chip(found.name, f"is {nature}")

    def markers(self, state: State) -> Iterable[Marker]:
        for n in self._numbers:
            found, known = n in _found(state), _known(state, n)
            status = "Went off" if found and known == LIVE else known.capitalize()
            yield replace(marker(f"{self.name} {n}", "mine"), spent=found, status=status)

    def briefing(self, state: State) -> Iterable[Brief]:
        yield Brief("setup", f"{self.name}s", self._rule())

    def credited(self) -> Iterable[str]:
        return (SURVIVED,)

    def credits(self, state: State) -> Iterable[Credit]:
        return (Credit(SURVIVED, f.side, f.unit, f, f.mine) for f in state.all(MineSurvived))

    def report(self, state: State) -> Iterable[Panel]:
        if listing := self._listing(state):
            duds = listed(str(n) for n in self._numbers if _known(state, n) == DUD)
            yield Panel(f"{self.name}s", (f"Known duds: {duds}.",), figures=listing)

    def corrections(self, state: State) -> Iterable[Correction]:
        which = numbered("mine", self.name, self.count)
        label = f"Correct which {self.name.lower()} was found"
        yield Correction(label, "mines.find", (MineFound,), (which,), ("mine",), "once")
        yield Correction(
            f"Correct who survived a {self.name.lower()}",
            "mines.survive",
            (MineSurvived,),
            (model_field(state, label="Who"), which),
            about=("by", "mine"),
            happens="once",
            name="correct_survivor",
        )

    def reported(self, event: Event) -> Report | None:
        if isinstance(event, MineSurvived):
            return Report("mines.survive", {"by": event.unit, "mine": str(event.mine)})
        if isinstance(event, MineFound):
            return Report("mines.find", {"mine": str(event.mine)})
        return None

    @command(Who.PRIVATE, (KEY,))
    def seal(self, state: State, tap: Tap) -> Events:
        if tap.side() != _defender(state):
            refuse("Only the defender picks the duds.")
        picked = set(tap.many("duds"))
        duds = [n for n in self._numbers if str(n) in picked]
        if not len(duds) == len(picked) == self.duds:
            refuse(f"Tick exactly {counted(self.duds, 'dud')}, of the {self.count}.", "duds")
        values = tuple(_value(n, DUD if n in duds else LIVE) for n in self._numbers)
        words = f"{listed(map(str, duds))} {'are duds' if self.duds > 1 else 'is a dud'}"
        yield seal(state, tap.side(), KEY, Secret(f"{self.name.lower()}s", values, words))

    @command(Who.SCORER, (KEY,))
    def lock(self, state: State, tap: Tap) -> Events:
        if any(self.awaits(state)):
            refuse(f"{state.setup.name(_defender(state))} has not sealed the duds yet.")
        yield MinesLaid()

    @command(Who.SCORER, "battle")
    def find(self, state: State, tap: Tap) -> Events:
        mine = tap.number("mine", "A marker", 1, self.count)
        if earlier := _found(state).get(mine):
            if tap.retold or _known(state, mine):
                refuse(f"{earlier.name} was found already, in turn {earlier.turn}.", "mine")
        else:
            yield MineFound(state.turn_played, mine, f"{self.name} {mine}")
        if secret := tap.vault.get((_defender(state), KEY)):
            value = _value(mine, _nature(secret.values, mine))
            yield Revealed(_defender(state), KEY, Secret(secret.label, (value,), value), False)

    @command(Who.SCORER, "battle")
    def survive(self, state: State, tap: Tap) -> Events:
        unit, mine = acting(state, tap), tap.number("mine", "A marker", 1, self.count)
        name, turn = f"{self.name} {mine}", state.turn_played
        if mine not in self._survivable(state, unit):
            refuse(f"{name} did not go off in turn {turn}, or that is recorded already.", "mine")
        yield MineSurvived(turn, unit.side, unit.id, mine, name)
