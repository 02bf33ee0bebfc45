"""Trauma: what becomes of each fighter who ended the game Out of Action, and ransoms."""

from msgspec.structs import replace

from scoring.engine.dice import Dice, roll
from scoring.engine.prompts import (
    ROLL_FOR_ME,
    Button,
    Field,
    Form,
    Item,
    Listing,
    Panel,
    button,
    dice_pad,
)
from scoring.engine.taps import refuse
from scoring.engine.words import counted
from scoring.warbands import tables
from scoring.warbands.events import (
    Added,
    Event,
    Events,
    FateMet,
    Gained,
    Names,
    Remarked,
    add,
    steps_of,
)
from scoring.warbands.facts import Situation
from scoring.warbands.sheet import Casualty, Fighter, Sheet
from scoring.warbands.taps import MOST_DUCATS, Actor, Step, StepTap

DIED, UNRANSOMED = "Died of wounds", "Never ransomed"
BLINDED, SCARRED = "Lost both eyes", "One scar too many"


class TraumaRolled(Event, frozen=True, tag="trauma.rolled/1"):
    fighter: int
    dice: Dice
    result: str

    def apply(self, sheet: Sheet) -> None:
        steps_of(sheet).casualties[self.fighter].roll = self.dice.total

    def tell(self, names: Names) -> str:
        return f"{names[self.fighter]} rolls {self.dice} for Trauma: {self.result}."


class TraumaMoved(Event, frozen=True, tag="trauma.moved/1"):
    """A casualty goes on to another stage, or with none is settled."""

    fighter: int
    stage: str = ""

    def apply(self, sheet: Sheet) -> None:
        casualties = steps_of(sheet).casualties
        if self.stage:
            casualties[self.fighter].stage = self.stage
            casualties[self.fighter].rerolled |= self.stage == "roll"
        else:
            del casualties[self.fighter]


class RansomOffered(Event, frozen=True, tag="ransom.offered/1"):
    fighter: int
    ducats: int | None  # None is the captor's refusal.

    def apply(self, sheet: Sheet) -> None:
        steps_of(sheet).casualties[self.fighter].offer = self.ducats

    def tell(self, names: Names) -> str:
        if self.ducats is None:
            return f"The ransom for {names[self.fighter]} is turned down."
        return f"A ransom of {counted(self.ducats, 'ducat')} is offered for {names[self.fighter]}."


class Ransomed(Event, frozen=True, tag="ransom.paid/1"):
    """The captor's log gets a `RansomReceived` in the same transaction."""

    fighter: int
    ducats: int
    captor: int | None

    def apply(self, sheet: Sheet) -> None:
        sheet.ducats -= self.ducats

    def tell(self, names: Names) -> str:
        price = counted(self.ducats, "ducat")
        return f"{names[self.fighter]} is ransomed for {price}, and makes a Full Recovery."


class RansomReceived(Event, frozen=True, tag="ransom.received/1"):
    """Only the payer's log can undo it, which adds another with the ducats below zero."""

    ducats: int
    captive: str

    def apply(self, sheet: Sheet) -> None:
        sheet.ducats += self.ducats

    def tell(self, names: Names) -> str:
        verb = "gives back" if self.ducats < 0 else "receives"
        return f"The warband {verb} {counted(abs(self.ducats), 'ducat')}, {self.captive}'s ransom."


def next_casualty(sheet: Sheet) -> tuple[Fighter, Casualty]:
    """A captive waits until the others have rolled, since the captor may be slow to answer."""
    waiting = sorted(sheet.now.casualties.items(), key=lambda pair: pair[1].stage == "captured")
    return sheet.fighters[waiting[0][0]], waiting[0][1]


def offer_made(sheet: Sheet) -> tuple[Fighter, int] | None:
    if not (sheet.current and sheet.now.casualties):
        return None
    fighter, casualty = next_casualty(sheet)
    return None if casualty.offer is None else (fighter, casualty.offer)


def _d66_pad(fighter: Fighter) -> Form:
    rolls = [button(str(n), "trauma.roll", fighter=fighter.id, roll=n) for n in tables.D66]
    app = button("Roll for me", "trauma.roll", tone="quiet", fighter=fighter.id, roll=ROLL_FOR_ME)
    return Form("d66", (*rolls, app), f"{fighter.name} (D66)", layout="pad")


def _ransom_forms(fighter: Fighter, casualty: Casualty, actor: Actor) -> tuple[Form, ...]:
    id, offer = fighter.id, casualty.offer
    if actor == "referee":
        pay = button("Both agree: pay it", "trauma.ransom", tone="main", fighter=id)
    else:
        label = "Offer it" if offer is None else "Change the offer"
        pay = button(label, "trauma.offer", tone="main" if offer is None else "", fighter=id)
    price = Field(
        "ducats", "Ransom, in ducats", "number", value="" if offer is None else f"{offer}"
    )
    lose = button(f"No ransom: {fighter.name} is lost", "trauma.abandon", tone="quiet", fighter=id)
    return Form(f"ransom-{id}", (pay,), fields=(price,)), Form("abandon", (lose,))


def ask(sheet: Sheet, situation: Situation, actor: Actor) -> Panel:
    (fighter, casualty), steps = next_casualty(sheet), sheet.now
    name, id = fighter.name, str(fighter.id)
    forms: tuple[Form, ...]
    if casualty.stage == "captured":
        rule = f"{steps.battle.enemy} hold {name}. The strongbox has {sheet.ducats}."
        if casualty.offer is not None:
            rule += f" The offer of {casualty.offer} waits for their player, or the referee."
        forms = _ransom_forms(fighter, casualty, actor)
    elif casualty.stage == "lessons":
        rule = f"{tables.LESSONS}: {name} gains D3 experience."
        forms = (dice_pad("lessons", "trauma.learn", name, 1, 3, fighter=id),)
    elif casualty.stage == "held":
        rule = f"{name} has {tables.SCRATCH}, and may roll again, once."
        keep = button(f"Keep {tables.TRAUMA[casualty.roll]}", "trauma.keep", fighter=id)
        forms = (Form("scratch", (keep, button("Roll again", "trauma.again", fighter=id))),)
    elif fighter.elite:
        rule = "An Elite rolls a D66: the first die is the tens."
        if fighter.scars + 1 >= fighter.fatal_scars:
            rule += f" One more scar removes {name}."
        forms = (_d66_pad(fighter),)
    else:
        rule = f"A Troop dies on 1 or {tables.TROOP_DIES_ON}."
        forms = (dice_pad("troop", "trauma.roll", name, 1, 6, fighter=id),)
    rest = tuple(
        Item(
            other.name, note="Captured" if c.stage == "captured" else "D66" if other.elite else "D6"
        )
        for other, c in ((sheet.fighters[each], c) for each, c in steps.casualties.items())
        if other is not fighter
    )
    return Panel("Trauma", (rule,), forms, (Listing("Still to come", rest),) if rest else ())


def _casualty(tap: StepTap, stage: str) -> tuple[Fighter, Casualty]:
    fighter, casualty = next_casualty(tap.sheet)
    if tap.get("fighter") != str(fighter.id) or casualty.stage != stage:
        refuse(f"That is not what comes next. The steps are at {fighter.name}'s Trauma.")
    return fighter, casualty


def _d66(tap: StepTap) -> Dice:
    if tap.get("roll") == ROLL_FOR_ME:
        two = roll(tap.random, 2, 6)
        return replace(two, name="D66", total=10 * two.faces[0] + two.faces[1])
    wrong = "A D66 is two dice read as tens and units, such as 16 or 21. Each is from 1 to 6."
    return Dice("D66", int(tap.choice("roll", map(str, tables.D66), wrong)))


def roll_trauma(tap: StepTap) -> Events:
    fighter, casualty = _casualty(tap, "roll")
    if not fighter.elite:
        dice = tap.dice(1, 6)
        dies = dice.total <= tables.TROOP_DIES_ON
        yield TraumaRolled(fighter.id, dice, "dead" if dies else "lives")
        yield FateMet(fighter.id, DIED) if dies else TraumaMoved(fighter.id)
        return
    dice = _d66(tap)
    result = tables.TRAUMA[dice.total]
    if dice.total in tables.INJURIES and result != tables.EYE and fighter.has(result):
        yield TraumaRolled(fighter.id, dice, f"{result} again, so it is rolled once more")
        return
    yield TraumaRolled(fighter.id, dice, result)
    if fighter.has(tables.SCRATCH) and not casualty.rerolled:
        yield TraumaMoved(fighter.id, "held")
    else:
        yield from _suffer(tap.sheet, fighter, dice.total)


def _suffer(sheet: Sheet, fighter: Fighter, rolled: int) -> Events:
    id, result = fighter.id, tables.TRAUMA[rolled]
    if result in (tables.DARK_MEMORY, tables.PROMINENT_SCAR):
        result += f" ({sheet.now.battle.enemy})"
    if result == tables.CAPTURED:
        yield TraumaMoved(id, "captured")
    elif result == tables.LESSONS and fighter.can_gain(1):
        yield TraumaMoved(id, "lessons")
    else:
        yield TraumaMoved(id)
    if result == tables.DEAD:
        yield FateMet(id, DIED)
    elif rolled in tables.INJURIES:
        blinded = result == tables.EYE and fighter.has(result)
        yield Gained("injuries", result, id)
        yield Added("scars", 1, fighter=id)
        if blinded or fighter.scars >= fighter.fatal_scars:
            yield FateMet(id, BLINDED if blinded else SCARRED)
    elif result not in (tables.RECOVERY, tables.CAPTURED, tables.LESSONS, *fighter.traits):
        yield Gained("traits", result, id)


def keep(tap: StepTap) -> Events:
    fighter, casualty = _casualty(tap, "held")
    yield Remarked(f"{fighter.name} keeps {tables.TRAUMA[casualty.roll]}", fighter.id)
    yield from _suffer(tap.sheet, fighter, casualty.roll)


def again(tap: StepTap) -> Events:
    fighter, _ = _casualty(tap, "held")
    yield Remarked(f"{fighter.name} uses {tables.SCRATCH}, and will roll again", fighter.id)
    yield TraumaMoved(fighter.id, "roll")


def learn(tap: StepTap) -> Events:
    fighter, dice = _casualty(tap, "lessons")[0], tap.dice(1, 3)
    yield TraumaMoved(fighter.id)
    gain = fighter.can_gain(dice.total)
    yield from add("experience", gain, f"{tables.LESSONS}: {dice}", fighter.id)


def _price(tap: StepTap) -> int:
    price = tap.number("ducats", "A ransom", 0, MOST_DUCATS)
    if price > max(tap.sheet.ducats, 0):
        refuse(f"The strongbox holds only {counted(tap.sheet.ducats, 'ducat')}.", "ducats")
    return price


def offer(tap: StepTap) -> Events:
    yield RansomOffered(_casualty(tap, "captured")[0].id, _price(tap))


def ransom(tap: StepTap) -> Events:
    (fighter, casualty), price = _casualty(tap, "captured"), _price(tap)
    if tap.actor == "player":
        refuse("A ransom needs the other player's word too, or the referee's. Offer it.")
    if tap.actor == "captor" and price != casualty.offer:
        refuse("That offer no longer stands.")
    yield Ransomed(fighter.id, price, tap.sheet.now.battle.enemy_id)
    yield TraumaMoved(fighter.id)


def decline(tap: StepTap) -> Events:
    fighter, casualty = _casualty(tap, "captured")
    if casualty.offer is None or tap.get("ducats") != str(casualty.offer):
        refuse("That offer no longer stands.")
    yield RansomOffered(fighter.id, None)


def abandon(tap: StepTap) -> Events:
    yield FateMet(_casualty(tap, "captured")[0].id, UNRANSOMED)


def ask_captor(sheet: Sheet, payer: str, payer_id: int, version: int) -> Panel | None:
    """For the other warband's page. The payer's `version` tells one offer from its repeat."""
    if not (made := offer_made(sheet)):
        return None
    fighter, price = made[0], counted(made[1], "ducat")
    terms = f"payer={payer_id} version={version} fighter={fighter.id} ducats={made[1]}"
    accept, turn_down = CAPTOR_MAY
    answers = (
        Button(f"Take {price}", accept, f"{accept} {terms}", tone="main"),
        Button("Turn it down", turn_down, f"{turn_down} {terms}"),
    )
    rule = f"{payer} offer {price} for {fighter.name}, whom you captured."
    return Panel(f"A ransom for {fighter.name}", (rule,), (Form(f"offer-{payer_id}", answers),))


CAPTOR_MAY = ("trauma.ransom", "trauma.decline")
TRAUMA = Step(
    "trauma",
    "Trauma",
    ask,
    {"roll": roll_trauma}
    | {f.__name__: f for f in (keep, again, learn, offer, ransom, decline, abandon)},
)
