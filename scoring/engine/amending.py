"""Ruling on a correction: which act it names, where the true one goes, and what follows."""

from collections.abc import Iterator, Mapping, Sequence
from math import inf
from typing import NamedTuple

from msgspec.structs import replace

from scoring.engine.commands import find_command
from scoring.engine.ending import BattleEnded, turn_reached
from scoring.engine.game import Game
from scoring.engine.mechanic import Correction, Report
from scoring.engine.prompts import Field
from scoring.engine.retelling import Retelling, order, report_of
from scoring.engine.state import END, State
from scoring.engine.story import (
    Act,
    ActEvents,
    Corrected,
    Key,
    RemovedAct,
    StruckAct,
    standing,
)
from scoring.engine.taps import Answers, Refused, refuse

FURTHEST_BACK = 2_000  # Acts. Each one since the slip is ruled on again.
_NO_CHANGE = "That is how it is recorded already, so nothing changed."


class Amendment(NamedTuple):
    """One way to read a correction."""

    wrong: Act | None  # None adds something that was never recorded.
    right: Report | None  # None says that it never happened.
    turn: int
    former: Act | None = None  # The same thing, as it stood until a correction removed it.


def recorded_answers(correction: Correction, act: Act, state: State) -> dict[str, str] | None:
    """What the correction's form would hold for this act, or None if it is about other things."""
    mechanic = state.setup.scenario.by_key[correction.command.partition(".")[0]]
    for event in act.events:
        if isinstance(event, correction.kinds) and (report := mechanic.reported(event)):
            return dict(report.answers)
    return None


def act_id(act: Act) -> str:
    return f"{act.key[0]}.{act.key[1]}"


def ruling(game: Game, correction: Correction, answers: Answers) -> Corrected:
    """The first reading of the form that the rules accept. Raises `Refused`."""
    story, refusals = game.whole_story(), []
    readings = list(_readings(story, game.state, correction, answers))
    reason = answers.reason()
    for reading in readings:
        try:
            corrected = _amended(game, story, reading, reason)
            if same := _told_twice(story, game.state, correction, reading, corrected):
                given = dict(reading.right.answers) if reading.right else {}
                moved = Amendment(
                    same, _reworded(same, game.state, correction, given), reading.turn
                )
                return _amended(game, story, moved, reason)
            return corrected
        except Refused as refusal:
            refusals.append(refusal)
    raise refusals[0]


def _says(act: Act, state: State, correction: Correction, given: Mapping[str, str]) -> bool:
    """Whether the act is a report of just this thing."""
    recorded = recorded_answers(correction, act, state)
    return (
        recorded is not None and _is_its_own(act, correction) and given.items() <= recorded.items()
    )


def _told_twice(
    story: Sequence[Act], state: State, correction: Correction, added: Amendment, result: Corrected
) -> Act | None:
    """A later report of the very thing that is being added, which the addition would strike.

    It is moved instead, so that whatever was answered with it is kept.
    """
    if added.wrong or not added.right:
        return None
    struck = {change.act.key for change in result.later if not change.act.events}
    given = added.right.answers
    return next((a for a in story if a.key in struck and _says(a, state, correction, given)), None)


def _answer(field: Field, answers: Answers) -> str:
    if field.kind == "checks":
        picked, known = set(answers.ticked(field.name)), [o.value for o in field.options]
        if not picked.issubset(known):
            refuse("Choose from the list.", field.name)
        return " ".join(value for value in known if value in picked)
    if field.blank and not answers.get(field.name):
        return ""
    if field.kind == "number":
        return str(answers.number(field.name, field.label, field.low, field.high))
    if field.options:
        values = (option.value for option in field.options)
        return answers.choice(field.name, values, "Choose one from the list.")
    return answers.text(field.name)


def _named(
    story: Sequence[Act], state: State, correction: Correction, answers: Answers
) -> list[Act]:
    """The act that a log line named, or else every act about the same subject."""
    acts = [
        (act, a) for act in story if (a := recorded_answers(correction, act, state)) is not None
    ]
    if line := answers.get("act"):
        named = [act for act, _ in acts if act_id(act) == line]
        return named or refuse("That entry has been undone or corrected since. Read the log again.")
    subject = {f.name: _answer(f, answers) for f in correction.fields if f.name in correction.about}
    return [act for act, recorded in acts if subject.items() <= recorded.items()]


def _readings(
    story: Sequence[Act], state: State, correction: Correction, answers: Answers
) -> Iterator[Amendment]:
    """It replaces that turn's act; failing that it is added; failing that it moves an older one."""
    acts, turn = _named(standing(story), state, correction, answers), 0
    if correction.first_turn and answers.get("turn"):
        turn = answers.number("turn", "The turn", correction.first_turn, turn_reached(state))
    exact = bool(answers.get("act")) or correction.happens == "once"
    wrong = next((a for a in reversed(acts) if exact or turn in (0, a.belongs_to)), None)
    if answers.get("never") and correction.removable:
        yield Amendment(wrong or refuse("Nothing like that is recorded.", "turn"), None, 0)
        return
    if not exact and (correction.happens == "often" or answers.get("missed")):
        acts, wrong = [], None
    if correction.first_turn and not turn:
        turn = wrong.belongs_to if wrong else correction.usual_turn or state.turn_played
    # A blank answer means "as recorded", but no ticks mean none.
    given = {
        f.name: value
        for f in correction.fields
        if (value := _answer(f, answers)) or f.kind == "checks"
    }
    if wrong:
        recorded = recorded_answers(correction, wrong, state) or {}
        if given.items() <= recorded.items() and turn in (0, wrong.belongs_to):
            refuse(_NO_CHANGE)
        if not correction.removable and any(given[n] != recorded[n] for n in correction.about):
            refuse("That entry is about something else. Start from the right line of the log.")
        if turn not in (0, wrong.belongs_to) and not _is_its_own(wrong, correction):
            refuse("That followed from something else in the same entry. Correct its turn.", "turn")
        yield Amendment(wrong, _reworded(wrong, state, correction, given), turn)
    elif not correction.first_turn:
        refuse("Nothing like that is recorded.")
    if not (wrong and exact):
        removed = [act for act in story if isinstance(act, RemovedAct) and act.belongs_to == turn]
        for former in [act for act in removed if _says(act, state, correction, given)][-1:]:
            yield Amendment(None, _reworded(former, state, correction, given), turn, former)
        yield Amendment(None, Report(correction.command, given), turn)
    earlier = [act for act in acts if act.belongs_to < turn and _is_its_own(act, correction)]
    if earlier and not wrong:
        yield Amendment(earlier[-1], _reworded(earlier[-1], state, correction, given), turn)


def _is_its_own(act: Act, correction: Correction) -> bool:
    """False if the thing was only an answer given with another report, which then stays."""
    return isinstance(act.events[0], correction.kinds)


def _reworded(act: Act, state: State, correction: Correction, given: dict[str, str]) -> Report:
    """The act's own report, with the form's answers in place of the recorded ones."""
    report = report_of(act, state) or Report(correction.command, {})
    do = correction.command if _is_its_own(act, correction) else report.do
    kept = {**(recorded_answers(correction, act, state) or {}), **report.answers}
    return Report(do, {**kept, **given}, report.dice if do != correction.command else None)


def _step_for(state: State, do: str, turn: int) -> str:
    """The command's own step, or else the end of the turn's play, as far as the game has got."""
    _, command = find_command(state.setup, do) or refuse("This game has no such move.")
    plays = [key for key, (step, _) in state.setup.scenario.steps.items() if step.is_play]
    step = command.when[-1] if isinstance(command.when, tuple) else plays[-1]
    stood = state.last(BattleEnded) or state
    if order(state, turn, step) <= order(state, stood.turn, stood.step):
        return step
    if isinstance(command.when, tuple):
        refuse(f"Turn {turn} has not got that far.", "turn")
    return stood.step


def _place(story: Sequence[Act], state: State, amendment: Amendment) -> tuple[int, int, str]:
    """Where the true act goes: its place in the story, its turn and its step."""
    wrong, right, turn, former = amendment
    if former and former.step != END:
        return story.index(former), former.turn, former.step
    if wrong and (
        not right
        or turn in (0, wrong.begun(state).turn_played)
        or turn == wrong.turn == wrong.belongs_to
    ):
        return story.index(wrong), wrong.turn, wrong.step
    assert right
    step = _step_for(state, right.do, turn)

    def is_later(act: Act) -> bool:
        return order(state, act.turn, act.step) > order(state, turn, step)

    in_play = [act for act in standing(story) if act.step != END]
    follower = next(filter(is_later, in_play), None)
    if not follower and any(isinstance(event, BattleEnded) for event in in_play[-1].events):
        follower = in_play[-1]
    place = story.index(follower) if follower else len(story)
    while isinstance(story[place - 1], RemovedAct) and is_later(story[place - 1]):
        place -= 1
    return place, turn, step


def _played_over(story: Sequence[Act], state: State) -> set[Key]:
    """The struck acts of steps that were then played afresh. They would count twice."""
    found: set[Key] = set()
    earliest = inf, 0
    steps = state.setup.scenario.steps
    out_of_order = {END, *(key for key, (step, _) in steps.items() if step.returns)}
    for act in reversed(story):
        when = order(state, act.turn, act.step)
        if isinstance(act, StruckAct) and when > earliest:
            found.add(act.key)
        elif not isinstance(act, RemovedAct) and act.step not in out_of_order:
            earliest = min(earliest, when)
    return found


def _amended(game: Game, story: Sequence[Act], amendment: Amendment, reason: str) -> Corrected:
    wrong, right = amendment.wrong, amendment.right
    state = game.state
    place, turn, step = _place(story, state, amendment)
    start = min(place, story.index(wrong)) if wrong else place
    if len(story) - start > FURTHEST_BACK:
        refuse(f"A correction reaches back {FURTHEST_BACK:,} facts. Adjust points instead.")
    retelling, true = Retelling(game, story[:start]), None
    played_over = _played_over(story, state)
    for index in range(start, len(story) + 1):
        if right and index == place:
            blank = Act((game.version + 1, 0), turn, step, ActEvents())
            true = retelling.put_in(blank, right, replaces=bool(wrong))
        for act in story[index : index + 1]:
            if act is wrong:
                retelling.leave_out(act)
            elif not isinstance(act, RemovedAct):
                retelling.play_again(act)
            elif isinstance(act, StruckAct) and act.key not in played_over:
                retelling.try_again(act)
    if true and not true.events:
        true = None
    if not (wrong or true) or (wrong and true and true == replace(wrong, key=true.key)):
        refuse(_NO_CHANGE)
    return Corrected(
        reason,
        retelling.now.turn,
        retelling.now.step,
        replaces=wrong.key if wrong else None,
        was=wrong.tell(state.setup) if wrong else "",
        act=true,
        before=story[place].key if true and place < len(story) else None,
        later=tuple(retelling.changes),
        unplayed=tuple(dict.fromkeys(retelling.unplayed)),
    )
