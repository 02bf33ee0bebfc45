"""The few sentences that open a report: the march, the turning point, and who decided it."""

from collections.abc import Iterator
from decimal import Decimal

from scoring.engine.ending import BattleEnded
from scoring.engine.forces import SIDES, Side, enemy
from scoring.engine.score import Result, Score
from scoring.engine.state import State, derived
from scoring.engine.verdicts import DEFEATS
from scoring.engine.words import counted, figure, listed
from scoring.mechanics.deeds import done
from scoring.mechanics.march import Marched, RaceWon
from scoring.mechanics.stragglers import Stragglers
from scoring.mechanics.treasure import bearer
from scoring.reports.turn_by_turn import kills, scores

# At this speed, more than two units in five go missing.
GAMBLE = 6
# The ways of ending in which the totals decide.
ON_POINTS = "points", "stopped"
_UNIT = {"army": "unit", "warband": "fighter"}


def lead(score: Score, side: Side) -> Decimal:
    """It is negative for a side that is behind."""
    return score[side].total - score[enemy(side)].total


def stragglers(state: State, side: Side) -> int:
    """How many of a side's units went missing on the march."""
    rules = state.mechanic(Stragglers)
    return (
        sum(state.setup.units[id].side == side for id, _ in rules.absences(state)) if rules else 0
    )


def _march(state: State) -> Iterator[str]:
    marched, race = state.last(Marched), state.last(RaceWon)
    if not (marched and race):
        return
    fast, slow = race.side, enemy(race.side)
    first, second = state.setup.name(fast), state.setup.name(slow)
    speed, other_speed = marched.speed(fast), marched.speed(slow)
    if speed == other_speed:
        yield f"Both marched at speed {speed}, and {first} won the roll to get there first."
    else:
        pace = "gambled on a march at" if speed >= GAMBLE else "marched at"
        yield f"{first} {pace} speed {speed} to {second}'s {other_speed}, and got there first."
    # Before turn 1 there may be stragglers still to roll for.
    if not (state.turn and state.mechanic(Stragglers)):
        return
    lost, other_lost = stragglers(state, fast), stragglers(state, slow)
    noun = _UNIT[state.setup.scenario.system]
    if not (lost or other_lost):
        yield "Nobody was lost on the road."
    elif lost == other_lost:
        yield f"Each lost {counted(lost, noun)} on the road."
    elif lost:
        yield f"The road cost {first} {counted(lost, noun)}, and {second} {other_lost or 'none'}."
    else:
        yield f"Yet only {second} paid for it, with {counted(other_lost, noun)} lost on the road."


def _gap(points: Decimal) -> str:
    return f"{figure(abs(points))} {'ahead' if points > 0 else 'behind'}" if points else "level"


def _cut_short(state: State, result: Result, called: BattleEnded) -> str:
    """A result that the totals did not decide."""
    if called.words or not called.loser:
        return called.tell(state.setup)
    loser, turn = state.setup.name(called.loser), called.turn - called.belated
    if not called.turn:
        return f"{loser} {DEFEATS[called.how]} before the battle."
    gap = lead(result.score, called.loser)
    standing = f"{'though' if gap > 0 else 'when'} {_gap(gap)} on points"
    return f"{loser} {DEFEATS[called.how]} in turn {turn}, {standing}."


def _won_on_points(state: State, winner: Side, leads: list[Decimal]) -> str:
    """`leads` are the winner's, after each turn."""
    name, last = state.setup.name(winner), len(leads)
    if leads[-1] <= 0:
        return f"{name} was {_gap(leads[-1])} after turn {last}, and won in the final reckoning."
    # The last turn after which the winner was not ahead.
    before = max((turn for turn, gap in enumerate(leads, 1) if gap <= 0), default=0)
    if not before:
        return f"{name} led after {'every turn' if last > 1 else 'the only turn'}."
    swing = f"{name} went from {_gap(leads[before - 1])} to {_gap(leads[before])}"
    if before + 1 == last:
        return f"The turning point was the last turn, when {swing}."
    return f"The turning point was turn {before + 1}, when {swing}, and kept the lead."


def _drawn(state: State, by_turn: list[Score]) -> str:
    turn, best = max(enumerate(by_turn, 1), key=lambda pair: abs(lead(pair[1], "red")))
    if not best.leader:
        return "The scores were level after every turn, and at the end."
    ahead = f"{state.setup.name(best.leader)} was {_gap(lead(best, best.leader))}"
    return f"{ahead} after turn {turn}, but it ended level."


def _course(state: State, result: Result) -> Iterator[str]:
    called = state.last(BattleEnded)
    if called and called.decisive:
        yield _cut_short(state, result, called)
        return
    if result.how not in ON_POINTS:
        yield result.why
        return
    if not (by_turn := scores(state)):
        return
    if called:
        yield f"Play stopped early, after {counted(len(by_turn), 'whole turn')}."
    if winner := result.winner:
        yield _won_on_points(state, winner, [lead(score, winner) for score in by_turn])
    else:
        yield _drawn(state, by_turn)


def _treasure(state: State, result: Result, *, on_points: bool) -> Iterator[str]:
    unit = bearer(state)
    if not (unit and state.turn):
        return
    held, sheet = f"{state.setup.title(unit)} held the treasure at the end", result.score[unit.side]
    plain = sheet.total / sheet.factor
    if not on_points or plain >= sheet.total:
        yield f"{held}."
        return
    made = f"{held}, and turned {figure(plain)} points into {figure(sheet.total)}"
    if result.winner == unit.side and plain <= result.score[enemy(unit.side)].total:
        yield f"{made}, which won the game."
    else:
        yield f"{made}{', but not enough' if result.winner == enemy(unit.side) else ''}."


def _widest_gap(state: State, score: Score, winner: Side) -> Iterator[str]:
    """Unless it was the treasure that won the game."""
    ours, theirs = score[winner].groups, score[enemy(winner)].groups
    if sum(ours.values()) <= score[enemy(winner)].total:
        return
    gaps = {group: points - theirs.get(group, 0) for group, points in ours.items()}
    if gaps and gaps[group := max(gaps, key=gaps.__getitem__)] > 0:
        figures = f"{figure(ours[group])} to {figure(theirs.get(group, 0))}"
        yield f"{state.setup.name(winner)} gained most on “{group}”, by {figures}."


def _hero(state: State, result: Result) -> Iterator[str]:
    """The unit with most kills and Deeds, and the winner's of equals. One kill is not enough."""
    slain, deeds = kills(state), done(state).values()
    victims = {unit.id: [v for k, v in slain if k is unit] for unit, _ in slain}
    doers = {deed.unit: [d.deed for d in deeds if d.unit == deed.unit] for deed in deeds}
    heroes = [
        unit
        for side in SIDES
        for unit in state.setup.force(side).units
        if unit.id in doers or len(victims.get(unit.id, ())) > 1
    ]
    if not heroes:
        return
    hero = max(
        heroes,
        key=lambda u: (
            len(victims.get(u.id, [])) + len(doers.get(u.id, [])),
            u.side == result.winner,
        ),
    )
    feats = []
    if its_victims := victims.get(hero.id):
        who = state.setup.title(its_victims[0])
        feats.append(
            f"accounted for {f'{len(its_victims)} of the enemy' if its_victims[1:] else who}"
        )
    if its_deeds := doers.get(hero.id):
        names = listed(f"“{name}”" for name in its_deeds)
        feats.append(f"did the Deed{'s' if its_deeds[1:] else ''} {names}")
    yield f"{state.setup.title(hero)} {', and '.join(feats)}."


@derived
def opening(state: State) -> tuple[str, ...]:
    """Empty for a game with no result, and for one from paper, whose log has only its totals."""
    result = state.result
    if not (result and state.setup.scenario.mechanics):
        return ()
    on_points = result.how in ON_POINTS
    told = [*_march(state), *_course(state, result)]
    if on_points and result.winner:
        told += _widest_gap(state, result.score, result.winner)
    return (*told, *_treasure(state, result, on_points=on_points), *_hero(state, result))
