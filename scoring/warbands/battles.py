"""Reading what a finished game did to one of its warbands."""

from collections.abc import Iterable

from scoring.engine import presence
from scoring.engine.forces import Side, Unit, enemy
from scoring.engine.records import glory, record_of
from scoring.engine.state import State
from scoring.mechanics.deeds import done
from scoring.paper import is_paper
from scoring.warbands.facts import Battle, Recruit
from scoring.warbands.tables import LEADER_DEEDS

_AWAY = ("absent", "lost")


def took_part(state: State, side: Side) -> list[Unit]:
    """Not those left out, lost on the march, or never brought on."""
    away = {id for id, kind in record_of(state, side).feats if kind in _AWAY}
    return [unit for unit in presence.taking_part(state)[side] if unit.id not in away]


def battle_of(state: State, side: Side, *, key: int, game: int, version: int) -> Battle:
    """Its `number` is for the caller to fill in."""
    assert state.result
    setup, record, foe = state.setup, record_of(state, side), state.setup.force(enemy(side))

    def fighters(ids: Iterable[str | None]) -> tuple[int, ...]:
        return tuple(sorted({n for id in ids if id and (n := setup.units[id].source)}))

    deeds = [deed for deed in done(state).values() if deed.side == side]
    won = state.result.winner == side
    # The winner's Deed is in no entry of the log, and is the only Glory that needs a campaign.
    for_winning = int(won and record.campaign_glory > 0)
    present = [unit.id for unit in took_part(state, side)]
    return Battle(
        key=key,
        game=game,
        version=version,
        number=0,
        title=setup.scenario.title,
        enemy=foe.roster or foe.player,
        enemy_id=foe.roster_id,
        outcome="win" if won else "loss" if state.result.winner else "draw",
        glory=glory(state, side),
        deeds=len(deeds) + for_winning,
        leader_deeds=sum(deed.deed in LEADER_DEEDS for deed in deeds) + for_winning,
        took_part=fighters(present),
        out=fighters(id for id, kind in record.feats if kind == "out"),
        left_table=fighters(id for id in present if id in presence.absent(state)),
        doers=fighters(deed.unit for deed in deeds if deed.deed not in LEADER_DEEDS),
        paper=is_paper(state),
    )


def mustered(state: State, side: Side) -> tuple[Recruit, ...]:
    """The warband's whole list, as the game copied it."""
    force = state.setup.force(side)
    return tuple(
        Recruit(unit.source, unit.name, unit.cost, elite="elite" in unit.tags, leader=unit.leads)
        for unit in (*force.units, *force.left_out)
        if unit.source
    )
