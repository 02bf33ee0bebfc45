"""The figures that a warband starts with: as a new one, as a latecomer, or in mid-campaign."""

from bisect import bisect_right
from collections.abc import Iterator
from math import floor

from scoring.campaigns import force_limits
from scoring.engine.prompts import Field, Form, Panel, button
from scoring.engine.taps import refuse
from scoring.engine.words import counted, figure
from scoring.warbands import tables
from scoring.warbands.events import Event, Events, Gained, Kind, Listed, Names, add, enlisted
from scoring.warbands.facts import Recruit, Situation, Stated
from scoring.warbands.sheet import Fighter, Sheet
from scoring.warbands.taps import MOST_DUCATS, Actor, Step, StepTap

MOST_EXPERIENCE, MOST_SCARS, MOST_NAMES = 99, 9, 20
WHY = "opening figures"
_KINDS: tuple[Kind, ...] = ("skills", "injuries")


class Opened(Event, frozen=True, tag="opened/1"):
    head_start: int = 0

    def apply(self, sheet: Sheet) -> None:
        sheet.opened, sheet.head_start = True, self.head_start

    def tell(self, names: Names) -> str:
        if not self.head_start:
            return "The campaign sheet is opened."
        return f"The warband joins late, as if it had played {counted(self.head_start, 'game')}."


def first_list(situation: Situation) -> tuple[Recruit, ...]:
    """A list that was sent after the first game is for the Quartermaster."""
    return situation.mustered or situation.recruits


def _unspent(situation: Situation, games: int) -> int:
    return max(floor(force_limits(games + 1)[0] - sum(r.cost for r in first_list(situation))), 0)


def _typed_for(sheet: Sheet, situation: Situation) -> Iterator[tuple[Recruit, Stated]]:
    """The fighters who may have progress already, each with what the list says of it."""
    is_newest = first_list(situation) == situation.recruits
    for recruit in first_list(situation):
        stated = situation.stated.get(recruit.id, Stated()) if is_newest else Stated()
        begun = stated.experience or stated.scars or stated.injuries or stated.skills
        if begun or (sheet.passed and recruit.elite):
            yield recruit, stated


def _progress_fields(recruit: Recruit, stated: Stated) -> tuple[Field, ...]:
    id, name = recruit.id, recruit.name
    return (
        Field(
            f"experience-{id}", f"{name}: experience", "number", value=f"{stated.experience or 0}"
        ),
        Field(f"scars-{id}", f"{name}: scars", "number", value=f"{stated.scars or 0}"),
        Field(f"skills-{id}", f"{name}: skills", "text", value=", ".join(stated.skills or ())),
        Field(
            f"injuries-{id}", f"{name}: injuries", "text", value=", ".join(stated.injuries or ())
        ),
    )


def ask(sheet: Sheet, situation: Situation, actor: Actor) -> Panel:
    banks = situation.banks if first_list(situation) == situation.recruits else {}
    cost = figure(sum(recruit.cost for recruit in first_list(situation)))
    if sheet.passed:
        ducats, rules = 0, ["The campaign is under way. Type the figures as they now stand."]
    else:
        ducats = _unspent(situation, 0)
        rules = [f"The list costs {cost} of the {force_limits(1)[0]} ducats that it starts with."]
    fields = [
        Field(
            "ducats", "Ducats in the strongbox", "number", value=f"{banks.get('ducats', ducats)}"
        ),
        Field("glory", "Glory unspent", "number", value=f"{banks.get('glory', sheet.glory)}"),
    ]
    if sheet.passed:
        fields.append(Field("run", "Promotion dice missed in a row", "number", value="0"))
    if typed := list(_typed_for(sheet, situation)):
        rules.append("Put commas between skills, and between injuries.")
        fields += (field for pair in typed for field in _progress_fields(*pair))
    if banks:
        rules.append("The figures below are read from the list.")
    elif situation.next_battle:
        rules.append("These are the figures from before the game.")
    go = button("Open the sheet", "opening.open", tone="main")
    forms = [Form("opening", (go,), fields=tuple(fields))]
    if situation.lead and not sheet.passed:
        forms.append(_latecomer_form(situation))
    return Panel("Opening figures", tuple(rules), tuple(forms))


def _latecomer_form(situation: Situation) -> Form:
    lead = situation.lead
    terms = (
        f"It recruits with {force_limits(lead + 1)[0]:,} ducats, and its Elites share "
        f"{tables.LATECOMER_EXPERIENCE * lead} experience. Ducats left in the strongbox"
    )
    return Form(
        "latecomer",
        (button("Start as a latecomer", "opening.late"),),
        f"Joining late, or starting again, after {counted(lead, 'game')}?",
        (Field("ducats", terms, "number", value=str(_unspent(situation, lead))),),
        "fold",
    )


def _open(tap: StepTap, head_start: int = 0) -> Events:
    recruits, situation = first_list(tap.situation), tap.situation
    ducats = tap.number("ducats", "The strongbox", 0, MOST_DUCATS)
    yield Opened(head_start)
    yield from map(enlisted, recruits)
    yield Listed(recruits, situation.revision if recruits == situation.recruits else -1)
    yield from add("ducats", ducats, WHY)


def set_experience(fighter: Fighter, experience: int, why: str) -> Events:
    """Experience from elsewhere, whose skills were rolled for there."""
    yield from add("experience", experience - fighter.experience, why, fighter.id)
    taken = bisect_right(tables.SKILLS_AT, experience)
    yield from add("advances", taken - fighter.advances, fighter=fighter.id)


def set_glory(sheet: Sheet, unspent: int, why: str) -> Events:
    more = unspent - sheet.glory
    yield from add("glory_earned", more, why) if more > 0 else add("glory_spent", -more, why)


def open_sheet(tap: StepTap) -> Events:
    sheet = tap.sheet
    yield from _open(tap)
    yield from set_glory(sheet, tap.number("glory", "Glory", 0, MOST_DUCATS), WHY)
    if sheet.passed:
        yield from add("run", tap.number("run", "The run", 0, tables.LONGEST_RUN))
    for recruit, _ in _typed_for(sheet, tap.situation):
        id = recruit.id
        experience = tap.number(f"experience-{id}", "Experience", 0, MOST_EXPERIENCE)
        yield from set_experience(sheet.fighters[id], experience, WHY)
        yield from add("scars", tap.number(f"scars-{id}", "Scars", 0, MOST_SCARS), WHY, id)
        for kind in _KINDS:
            names = [name.strip() for name in tap.line(f"{kind}-{id}", most=600).split(",")]
            if len(names) > MOST_NAMES:
                refuse(f"A fighter has at most {MOST_NAMES} {kind}.", f"{kind}-{id}")
            yield from (Gained(kind, name, id) for name in names if name)


def open_late(tap: StepTap) -> Events:
    if not (lead := tap.situation.lead) or tap.sheet.passed:
        refuse("This warband is no latecomer: nobody had played before it.")
    yield from _open(tap, lead)
    yield from add("to_share", tables.LATECOMER_EXPERIENCE * lead)


def shareable(sheet: Sheet) -> int:
    """Elites may have no room for all of it."""
    return min(sheet.to_share, sum(elite.can_gain(sheet.to_share) for elite in sheet.elites))


def ask_shares(sheet: Sheet, situation: Situation, actor: Actor) -> Panel:
    fields = tuple(Field(f"share-{f.id}", f.name, "number", value="0") for f in sheet.elites)
    go = button("Share it out", "sharing.share", tone="main")
    rule = f"Share {shareable(sheet)} experience among the Elites. Their skills come next."
    return Panel("A latecomer's experience", (rule,), (Form("sharing", (go,), fields=fields),))


def share(tap: StepTap) -> Events:
    sheet, total = tap.sheet, shareable(tap.sheet)
    shares = {
        f.id: tap.number(f"share-{f.id}", f"{f.name}'s share", 0, f.can_gain(total))
        for f in sheet.elites
    }
    if sum(shares.values()) != total:
        refuse(f"Those come to {sum(shares.values())}. Share exactly {total}.")
    for id, amount in shares.items():
        yield from add("experience", amount, "as a latecomer", id)
    yield from add("to_share", -sheet.to_share)


OPENING = Step("opening", "Opening figures", ask, {"open": open_sheet, "late": open_late})
SHARING = Step("sharing", "Experience", ask_shares, {"share": share})
