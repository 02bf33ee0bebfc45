"""Corrections as the referee meets them: the forms, the preview, and the save."""

from collections.abc import Iterable, Mapping
from hashlib import blake2b

from msgspec import Struct
from msgspec.structs import replace

from scoring.engine.amending import act_id, recorded_answers, ruling
from scoring.engine.commands import where
from scoring.engine.ending import turn_reached
from scoring.engine.game import Entry, Game
from scoring.engine.mechanic import Correction
from scoring.engine.prompts import REASON, Field, Form, Item, Listing, Option, Panel, button
from scoring.engine.state import State, derived
from scoring.engine.story import Act, Corrected
from scoring.engine.sums import score
from scoring.engine.taps import Answers, Refused, Values, refuse

MOST_CORRECTIONS = 100  # Replay retells the whole story for each one.


class Preview(Struct, frozen=True):
    """What a correction would do. It is worked out without the vault, so it holds no secret."""

    ruling: Corrected
    knock_on: bool  # Whether it does anything besides what it names.
    digest: str  # A save sends this back as `agreed`, to show which list was read.
    panel: Panel


class Unconfirmed(Refused):
    """The correction has effects that the referee has not been shown."""

    def __init__(self, shown: Preview, message: str) -> None:
        super().__init__(message)
        self.preview = shown


@derived
def offered(state: State) -> dict[str, Correction]:
    """The corrections that can be made now, by the name of their tap."""
    mechanics = () if state.over else state.setup.scenario.mechanics
    return {
        f"{mechanic.key}.{correction.name}": correction
        for mechanic in mechanics
        for correction in mechanic.corrections(state)
        if turn_reached(state) >= correction.first_turn
    }


def _filled(field: Field, answer: str) -> Field:
    if field.kind == "checks":
        return replace(field, ticked=tuple(answer.split()))
    return replace(field, value=answer)


def _form(state: State, do: str, present: Mapping[str, str], act: Act | None = None) -> Form:
    correction = offered(state)[do]
    fields = correction.fields
    if correction.first_turn:
        turns = range(correction.first_turn, turn_reached(state) + 1)
        options = tuple(Option(str(turn), f"Turn {turn}") for turn in turns)
        fields += (Field("turn", "In turn", "select", options, blank="As recorded, or else now"),)
    if present:
        fields = tuple(_filled(field, present.get(field.name, "")) for field in fields)
    line = f" act={act_id(act)}" if act else ""
    buttons = [button("Add it" if correction.happens == "often" and not act else "Correct it", do)]
    if correction.happens == "by turn" and correction.removable and not act:
        buttons.append(button("Add it as well", do, tone="quiet", missed="yes"))
    if correction.removable:
        buttons.append(button("It never happened", do, tone="quiet", never="yes"))
    return Form(
        f"{do}-{act_id(act)}" if act else do,
        tuple(replace(one, tap=one.tap + line) for one in buttons),
        correction.label,
        (*fields, REASON),
        "fold",
    )


def _latest(state: State, do: str) -> dict[str, str]:
    """A form that can be about one thing only opens with what was last recorded."""
    correction = offered(state)[do]
    mechanic = state.setup.scenario.by_key[do.partition(".")[0]]
    if correction.about:
        return {}
    facts = [fact for kind in correction.kinds if (fact := state.last(kind))]
    fact = max(facts, key=lambda fact: getattr(fact, "turn", 0), default=None)
    report = mechanic.reported(fact) if fact else None
    if not report:
        return {}
    # Blank means "as recorded", which stays true if the referee picks another turn.
    blank = {field.name: "" for field in correction.fields if field.blank}
    return {**report.answers, **blank, "turn": str(getattr(fact, "turn", ""))}


def forms(state: State) -> tuple[Form, ...]:
    return tuple(_form(state, do, _latest(state, do)) for do in offered(state))


def forms_from(game: Game, numbers: Iterable[int]) -> dict[int, tuple[Form, ...]]:
    """For each of these log entries that can be corrected, its forms, filled in as recorded."""
    state, wanted = game.state, set(numbers)
    found: dict[int, tuple[Form, ...]] = {}
    for act in game.story() if offered(state) else ():
        number = act.key[0]
        for do, correction in offered(state).items() if number in wanted else ():
            if (recorded := recorded_answers(correction, act, state)) is not None:
                form = _form(state, do, {**recorded, "turn": str(act.belongs_to)}, act)
                form = replace(form, label=f"{form.label}: {act.tell(state.setup)}")
                found[number] = (*found.get(number, ()), form)
    return found


def _listings(corrected: Corrected, state: State) -> tuple[Listing, ...]:
    setup = state.setup
    changes = [(change.was, change.act.tell(setup)) for change in corrected.reworded(setup)]
    lists = {
        "No longer possible, and so struck": [
            Item(was, struck=True) for was, now in changes if not now
        ],
        "Turns out differently": [
            Item(now, note=f"Was: {was}") for was, now in changes if now and was
        ],
        "Possible again, and so restored": [Item(now) for was, now in changes if not was],
        "Fell due, but was never played": [Item(step) for step in corrected.unplayed],
    }
    return tuple(Listing(title, tuple(items)) for title, items in lists.items() if items)


def preview(game: Game, do: str, values: Values) -> Preview:
    """What saving this correction would do. It changes nothing, and raises `Refused`."""
    state, answers = game.state, Answers(values)
    correction = offered(state).get(do) or refuse("There is nothing of that kind to correct.")
    if len(game.corrections) >= MOST_CORRECTIONS:
        refuse(f"A game takes {MOST_CORRECTIONS} corrections. Adjust points instead.")
    corrected = ruling(game, correction, answers)
    after = game.extended([Entry(game.version + 1, "referee", (corrected,))]).state
    listings = _listings(corrected, state)
    named = (
        f"Was: {corrected.was or 'not recorded.'}",
        f"Now: {corrected.act.tell(state.setup) if corrected.act else 'it never happened.'}",
    )
    digest = blake2b(repr((named, listings)).encode(), digest_size=8).hexdigest()
    outcome = (
        f"The totals go from {score(state)} to {score(after)}, "
        f"and the game will be at: {where(after)}."
    )
    names = (
        *(field.name for field in correction.fields),
        "turn",
        "reason",
        "act",
        "never",
        "missed",
    )
    sent = {name: answers.get(name) for name in names}
    sent |= {
        f.name: " ".join(answers.ticked(f.name)) for f in correction.fields if f.kind == "checks"
    }
    kept = tuple(Field(name, "", "hidden", value=value) for name, value in sent.items() if value)
    save = button("Save the correction", do, tone="main", agreed=digest)
    form = Form("agree", (save,), fields=kept)
    panel = Panel("Before you save this correction", (*named, outcome), (form,), listings)
    return Preview(corrected, bool(listings), digest, panel)


def _was_in_sight(ruled: Corrected, game: Game, do: str, values: Values, seen: int) -> bool:
    """Whether the form, as of the version on the referee's screen, named the same fact."""
    if seen == game.version:
        return True
    try:
        return preview(game.as_at(seen), do, values).ruling.replaces == ruled.replaces
    except Refused:
        return False


def agreed(game: Game, do: str, values: Values, seen: int) -> Corrected:
    """The ruling to store, unless it does something that the referee was not shown."""
    shown, digest = preview(game, do, values), Answers(values).get("agreed")
    if digest == shown.digest:
        return shown.ruling
    if shown.knock_on or digest:
        raise Unconfirmed(
            shown, "This changes more than it names. Read the list before you save it."
        )
    if not _was_in_sight(shown.ruling, game, do, values, seen):
        raise Unconfirmed(shown, "Another device has just changed this. Read it before you save.")
    return shown.ruling
