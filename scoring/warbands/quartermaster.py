"""The Quartermaster is the newer list: what it costs, and where it differs from the sheet."""

from collections.abc import Iterator

from scoring.engine.prompts import Field, Form, Grid, Item, Option, Panel, button
from scoring.engine.taps import refuse
from scoring.engine.words import counted, listed
from scoring.warbands import lists, tables
from scoring.warbands.events import (
    Event,
    Events,
    FateMet,
    Gained,
    Listed,
    Names,
    Ranked,
    Remarked,
    add,
    enlisted,
    steps_of,
)
from scoring.warbands.facts import Situation
from scoring.warbands.opening import set_glory
from scoring.warbands.sheet import LEFT, Sheet
from scoring.warbands.taps import MOST_DUCATS, Actor, Step, StepTap

# The line of a dead fighter is somebody new. That changes the roster, and not the log.
NEW_RECRUIT = "quartermaster.namesake"
# One who died only in another campaign goes back on the list. That too changes only the roster.
PUT_BACK = "quartermaster.put_back"
WHY = "at the Quartermaster"
BANKS = {"ducats": "the strongbox", "glory": "Glory"}


class Closed(Event, frozen=True, tag="closed/1"):
    def apply(self, sheet: Sheet) -> None:
        steps_of(sheet).closed = True

    def tell(self, names: Names) -> str:
        return "This game's steps are done."


def _allowance(sheet: Sheet) -> int | None:
    """It waits for the first list that comes after the call for Reinforcements."""
    steps = sheet.reinforcing
    return steps.allowance if steps and not steps.effects.get("withdrawn") else None


def proposal(sheet: Sheet, situation: Situation) -> dict[str, int]:
    """Each bank after the newer list. What Reinforcements leave unspent is lost."""
    trades = list(lists.trades(sheet, situation))
    spent = sum(trade.ducats for trade in trades)
    if (allowance := _allowance(sheet)) is not None:
        spent = max(spent - allowance, 0)
    glory = sum(trade.glory for trade in trades)
    return {"ducats": sheet.ducats - spent, "glory": sheet.glory - glory}


def _means(sheet: Sheet) -> str:
    if (allowance := _allowance(sheet)) is not None:
        return f"Reinforcements may cost {counted(allowance, 'ducat')}. What is left is lost."
    return f"The warband has {counted(sheet.ducats, 'ducat')} and {sheet.glory} Glory."


def _ask_for_a_list(sheet: Sheet, situation: Situation) -> Panel:
    rules = [f"{_means(sheet)} Shop in your list builder, and send the newer list."]
    if dead := [fighter.name for fighter, _ in lists.dead_on_the_list(sheet, situation)]:
        rules.append(f"Take off the dead: {listed(dead)}.")
    if robbed := [fighter.name for fighter in sheet.living if fighter.has(tables.ROBBED)]:
        rules.append(f"Take off what was robbed from {listed(robbed)}.")
    done = button("Nothing to buy or sell: finish", "quartermaster.close")
    return Panel("The Quartermaster", tuple(rules), (Form("close", (done,)),))


def _price(trade: lists.Trade) -> str:
    """As it changes the two banks."""
    changes = ((trade.ducats, ""), (trade.glory, " Glory"))
    return ", ".join(f"{-cost:+}{noun}" for cost, noun in changes if cost).replace("-", "−")


def _questions(sheet: Sheet, situation: Situation) -> Iterator[Field]:
    for dispute in lists.disputes(sheet, situation):
        both = (
            Option("ours", f"Keep the sheet's: {dispute.ours}"),
            Option("theirs", f"Take the list's: {dispute.theirs}"),
        )
        yield Field(dispute.key, dispute.about, "radio", both)
    for bank, proposed in proposal(sheet, situation).items():
        label = "Ducats in the strongbox" if bank == "ducats" else "Glory unspent"
        yield Field(bank, f"{label} afterwards", "number", low=-1, value=str(proposed))
        if (stated := situation.banks.get(bank, proposed)) != proposed:
            both = Option("ours", "Use the figure above"), Option("theirs", f"Use {stated}")
            yield Field(f"bank-{bank}", f"The list has {stated} for {BANKS[bank]}", "radio", both)


def ask(sheet: Sheet, situation: Situation, actor: Actor) -> Panel:
    if not lists.is_newer(sheet, situation):
        return _ask_for_a_list(sheet, situation)
    rules, forms = [_means(sheet)], []
    rows = tuple(
        (Item(f"{trade.name}: {trade.what}"), Item(_price(trade)))
        for trade in lists.trades(sheet, situation)
    )
    if not rows:
        rules.append("Nobody has joined, left or changed.")
    dead = lists.dead_on_the_list(sheet, situation)
    for fighter, recruit in dead:
        new = button(f"Yes, {recruit.name} is a new recruit", NEW_RECRUIT, fighter=fighter.id)
        label = f"The list still holds {fighter.name}, who died. Is this somebody new?"
        forms.append(Form(f"namesake-{fighter.id}", (new,), label))
    dropped = lists.dropped_for_dead(sheet, situation)
    for fighter in dropped:
        back = button(f"Yes, put {fighter.name} back on the list", PUT_BACK, fighter=fighter.id)
        label = (
            f"{fighter.name} died in {situation.died_elsewhere[fighter.id]}, which shares this "
            "list, but is alive in this campaign. Keep this fighter here?"
        )
        forms.append(Form(f"dropped-{fighter.id}", (back,), label))
    label = "Accept the list" + (", without the dead" if dead else "")
    if dropped:
        label += f", and let {listed(fighter.name for fighter in dropped)} leave"
    go = button(label, "quartermaster.accept", tone="main", revision=situation.revision)
    questions = tuple(_questions(sheet, situation))
    # The key holds the proposal, so that a page never keeps figures typed for an earlier one.
    key = "-".join(map(str, ("list", situation.revision, *proposal(sheet, situation).values())))
    forms.append(Form(key, (go,), fields=questions))
    if sheet.current and situation.next_battle:
        later = button("Settle it after the next game's steps", "quartermaster.close", tone="quiet")
        forms.append(Form("close", (later,)))
    table = (Grid(("Change", "Ducats"), rows),) if rows else ()
    return Panel("The newer list", tuple(rules), tuple(forms), table)


def _bank(tap: StepTap, bank: str, proposed: int) -> int:
    """A warband that is in debt may stay so, but may not go deeper."""
    stated, floor = tap.situation.banks.get(bank, proposed), min(getattr(tap.sheet, bank), 0)
    which = "ours"
    if stated != proposed:
        which = tap.choice(f"bank-{bank}", ("ours", "theirs"), "Say which figure is right.")
    figure = stated if which == "theirs" else tap.number(bank, "This", -MOST_DUCATS, MOST_DUCATS)
    if figure < floor:
        short = counted(floor - figure, "ducat") if bank == "ducats" else f"{floor - figure} Glory"
        refuse(f"The warband is {short} short. Send another list, or correct this figure.", bank)
    return figure


def accept(tap: StepTap) -> Events:
    sheet, situation = tap.sheet, tap.situation
    if not lists.is_newer(sheet, situation) or tap.get("revision") != str(situation.revision):
        refuse("The list has changed since this page was drawn. Look it over again.")
    taken = [
        dispute
        for dispute in lists.disputes(sheet, situation)
        if tap.choice(dispute.key, ("ours", "theirs"), "Say which is right.") == "theirs"
    ]
    proposed = proposal(sheet, situation)
    banks = {bank: _bank(tap, bank, figure) for bank, figure in proposed.items()}
    changes = [trade for trade in lists.trades(sheet, situation) if trade.fighter]
    yield Remarked("A newer list is accepted")
    yield from (Remarked(f"{trade.name}: {trade.what}", trade.fighter) for trade in changes)
    yield from [FateMet(fighter.id, LEFT) for fighter in lists.leavers(sheet, situation)]
    yield from lists.returns(sheet, situation)
    for line in situation.recruits:
        if line.id not in sheet.fighters:
            if line.elite and tap.actor != "referee" and not sheet.has_room_for_an_elite:
                refuse(
                    f"{line.name} would be one Elite more than {tables.MOST_ELITES}. "
                    "Send another list, or ask the referee to accept this one."
                )
            yield enlisted(line)
    yield Listed(situation.recruits, situation.revision)
    for dispute in taken:
        if isinstance(dispute.events[0], Ranked) and not sheet.has_room_for_an_elite:
            refuse(f"A warband has at most {tables.MOST_ELITES} Elites.", dispute.key)
        yield from dispute.events
    for fighter in sheet.living:
        if fighter.has(tables.ROBBED):
            yield Gained("traits", tables.ROBBED, fighter.id, lost=True)
    yield from add("ducats", proposed["ducats"] - sheet.ducats, WHY)
    yield from add("glory_spent", sheet.glory - proposed["glory"], WHY)
    yield from add("ducats", banks["ducats"] - sheet.ducats, "a correction to the proposal")
    yield from set_glory(sheet, banks["glory"], "a correction to the proposal")
    if sheet.current:
        yield Closed()


def close(tap: StepTap) -> Events:
    waiting = lists.is_newer(tap.sheet, tap.situation) and not tap.situation.next_battle
    if waiting or not tap.sheet.current:
        refuse("A newer list has come. Look it over first.")
    yield Closed()


QUARTERMASTER = Step("quartermaster", "Quartermaster", ask, {"accept": accept, "close": close})
