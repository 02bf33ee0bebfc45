"""What each side did in a game. It is stored with the result, and never worked out again."""

from msgspec import Struct

from scoring.engine.asides import Filed, in_campaign
from scoring.engine.events import Event
from scoring.engine.forces import Side
from scoring.engine.state import State


class SideRecord(Struct, frozen=True, omit_defaults=True):
    glory: int = 0
    # More that it earns in a campaign. A game can be moved into or out of one after it is over.
    campaign_glory: int = 0
    feats: tuple[tuple[str, str], ...] = ()  # Unit ids, each with a kind of feat, such as "deed".
    findings: tuple[tuple[str, str], ...] = ()  # Such as ("March speed", "8").


class Recorded(Event, frozen=True, tag="game.recorded/1"):
    """It follows `Finished` in the same entry."""

    red: SideRecord
    blue: SideRecord


def record(finished: State) -> Recorded:
    """Ask the mechanics what happened in a game that has just been given its result."""
    if not finished.setup.scenario.mechanics and (typed := finished.last(Recorded)):
        # A game from paper has no mechanics to ask, so it keeps what was typed.
        return typed
    return Recorded(_side_record(finished, "red"), _side_record(finished, "blue"))


def _side_record(state: State, side: Side) -> SideRecord:
    mechanics, units = state.setup.scenario.mechanics, state.setup.units

    def glory_if(*, filed: bool) -> int:
        supposed = Filed(filed).apply(state)
        return sum(mechanic.glory(supposed, side) for mechanic in mechanics)

    alone = glory_if(filed=False)
    feats = (feat for mechanic in mechanics for feat in mechanic.feats(state))
    return SideRecord(
        glory=alone,
        campaign_glory=glory_if(filed=True) - alone,
        feats=tuple(sorted((id, kind) for id, kind in feats if units[id].side == side)),
        findings=tuple(pair for mechanic in mechanics for pair in mechanic.findings(state, side)),
    )


def record_of(state: State, side: Side) -> SideRecord:
    """Empty unless the game is finished."""
    recorded = state.last(Recorded)
    if not (state.result and recorded):
        return SideRecord()
    return recorded.red if side == "red" else recorded.blue


def glory(state: State, side: Side) -> int:
    earned = record_of(state, side)
    return earned.glory + (earned.campaign_glory if in_campaign(state) else 0)
