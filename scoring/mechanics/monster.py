"""A neutral monster that both sides hunt, and that has to be killed several times."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec.structs import replace

from scoring.engine.briefs import Brief
from scoring.engine.ending import BattleEnded, call
from scoring.engine.events import Event
from scoring.engine.forces import SIDES, Side, Unit
from scoring.engine.maps import Marker, marker
from scoring.engine.mechanic import Correction, Events, Report, Who, command
from scoring.engine.prompts import Button, Chip, Field, Form, Option, Panel, button
from scoring.engine.scenario import Scenario
from scoring.engine.score import ScoreLine, line
from scoring.engine.settings import setting
from scoring.engine.state import Setup, State
from scoring.engine.taps import Tap, refuse
from scoring.mechanics.doers import DeedJudge, Done, doer, doer_field

DOWN, DEATH, SLAIN = "down", "death", "slain"
_BLOWS = {DOWN: "Put Down", DEATH: "A death, which only puts it Down", SLAIN: "Killed for good"}
_ESCAPED = "escaped"


class MonsterStruck(Done, frozen=True, tag="monster.struck/1"):
    name: str
    blow: str
    points: int

    def tell(self, setup: Setup) -> str:
        did = {
            DOWN: f"put the {self.name} Down",
            DEATH: f"dealt the {self.name} a death, which only puts it Down",
            SLAIN: f"killed the {self.name}",
        }
        return f"{self.doer(setup)} {did[self.blow]}."


def _count(state: State, blow: str) -> int:
    return sum(fact.blow == blow for fact in state.all(MonsterStruck))


class Monster(DeedJudge, frozen=True, tag="monster"):
    title: ClassVar[str] = "A neutral monster"

    name: Annotated[str, setting("Its name", "book")] = "Dragon"
    lives: Annotated[int, setting("Deaths that only put it Down", "book", 0, 9)] = 3
    blood: Annotated[int, setting("Blood markers that it then needs to die", "book", 0, 6)] = 6
    down: Annotated[int, setting("VP each time that it goes Down", "book", 0, 100)] = 3
    kill: Annotated[int, setting("VP for killing it", "book", 0, 100)] = 6
    escapes: Annotated[bool, setting("The game is drawn if it leaves the table", "book")] = True
    slayer: Annotated[str, setting("A Deed that only its killer can claim", "book")] = ""

    def problems(self, scenario: Scenario) -> Iterable[str]:
        if not self.name:
            yield "The monster needs a name."

    def doubts(self, state: State, deed: str, side: Side, victim: Unit | None) -> str:
        slain = any((f.blow, f.side) == (SLAIN, side) for f in state.all(MonsterStruck))
        if deed != self.slayer or slain:
            return ""
        return f"“{deed}” is for the side that killed the {self.name}. Record that first."

    def _mortal(self, state: State) -> bool:
        return _count(state, DEATH) >= self.lives

    def _status(self, state: State) -> str:
        if _count(state, SLAIN):
            return "dead"
        if not self._mortal(state):
            return f"{_count(state, DEATH)} of {self.lives} deaths used"
        return (
            f"a death with {self.blood} Blood markers kills it" if self.blood else "can be killed"
        )

    def _worth(self, blow: str) -> int:
        return self.kill if blow == SLAIN else self.down

    def _form(self, state: State, blow: str, label: str) -> Form:
        note = f"+{self._worth(blow)}"
        buttons = tuple(
            button(
                state.setup.name(side), "monster.strike", tone=side, note=note, by=side, blow=blow
            )
            for side in SIDES
        )
        return Form(f"monster-{blow}", buttons, label, layout="inline")

    def extras(self, state: State) -> Iterable[Panel]:
        if _count(state, SLAIN):
            return
        if not self._mortal(state):
            labels = {DOWN: "Put Down by", DEATH: "Dealt a death, and so put Down, by"}
        else:
            labels = {
                DOWN: "Put Down, or dealt a lesser death, by" if self.blood else "Put Down by",
                SLAIN: "Killed for good by",
            }
        forms = tuple(self._form(state, blow, label) for blow, label in labels.items())
        yield Panel(f"The {self.name}", forms=forms)

    def chips(self, state: State) -> Iterable[Chip]:
        if state.turn:
            yield Chip(self.name, self._status(state))

    def markers(self, state: State) -> Iterable[Marker]:
        status = self._status(state).capitalize().replace("blood", "Blood")
        yield replace(marker(self.name, "beast"), spent=bool(_count(state, SLAIN)), status=status)

    def _can_escape(self, state: State) -> bool:
        return self.escapes and not _count(state, SLAIN)

    def endings(self, state: State) -> Iterable[Button]:
        if state.turn and self._can_escape(state) and not state.last(BattleEnded):
            yield button(f"The {self.name} leaves the table", "monster.escape", note="a draw")

    def briefing(self, state: State) -> Iterable[Brief]:
        rules = [f"{self.down} VP each time that you put it Down, and {self.kill} for killing it."]
        if self.lives:
            rules.append(f"Its first {self.lives} deaths only put it Down.")
        if self.blood:
            rules.append(f"So does any death while it has under {self.blood} Blood markers.")
        yield Brief("scoring", f"The {self.name}", " ".join(rules))
        if self.escapes:
            yield Brief("ending", f"The {self.name}", "If it leaves the table, the game is drawn.")

    def lines(self, state: State, side: Side) -> Iterable[ScoreLine]:
        for fact in state.all(MonsterStruck):
            if fact.side == side:
                yield line(
                    f"The {fact.name}", f"{_BLOWS[fact.blow]}, turn {fact.turn}", fact.points
                )

    def corrections(self, state: State) -> Iterable[Correction]:
        blows = tuple(Option(blow, label) for blow, label in _BLOWS.items())
        yield Correction(
            f"Add a blow that was missed, or take one back: the {self.name}",
            "monster.strike",
            (MonsterStruck,),
            (Field("blow", "What happened", "select", blows), doer_field(state)),
            about=("blow", "by"),
            happens="often",
        )

    def reported(self, event: Event) -> Report | None:
        if not isinstance(event, MonsterStruck):
            return None
        return Report("monster.strike", {"by": event.by, "blow": event.blow})

    def undermined(self, event: Event, was: State, now: State) -> bool:
        return isinstance(event, BattleEnded) and event.how == _ESCAPED and bool(_count(now, SLAIN))

    @command(Who.SCORER, "battle")
    def strike(self, state: State, tap: Tap) -> Events:
        blow = tap.choice("blow", _BLOWS, "Say what happened to it.")
        if _count(state, SLAIN):
            refuse(f"The {self.name} is dead already.", "blow")
        if blow == SLAIN and not self._mortal(state):
            refuse(f"The {self.name}'s first {self.lives} deaths only put it Down.", "blow")
        if len(state.all(MonsterStruck)) > len(tap.seen.all(MonsterStruck)):
            refuse("Another device has just recorded a blow. Tap again if this is one more.")
        yield MonsterStruck(
            state.turn_played, *doer(state, tap), self.name, blow, self._worth(blow)
        )

    @command(Who.SCORER, "battle")
    def escape(self, state: State, tap: Tap) -> Events:
        if not self._can_escape(state):
            refuse(f"The {self.name} cannot end the game by leaving.")
        words = f"The {self.name} left the table, so the game is drawn."
        yield call(state, _ESCAPED, None, words=words)
