"""The built-in scenarios. Each module declares `SCENARIOS`: one for each system it suits."""

from importlib import import_module
from pkgutil import iter_modules

from scoring.engine.forces import System
from scoring.engine.scenario import Scenario

BUILT_IN: tuple[Scenario, ...] = tuple(
    scenario
    for module in iter_modules(__path__)
    if module.name != "common_deeds"
    for scenario in import_module(f"{__name__}.{module.name}").SCENARIOS
)


def built_in(key: str, system: System) -> Scenario:
    return next(s for s in BUILT_IN if (s.key, s.system) == (key, system))
