"""Wildring's engine. What this module exports is the public Python API; everything else is internal."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from engine.analysis.simulate import simulate
    from engine.combat.simulation import Summary

__all__ = ["Summary", "simulate"]
_HOMES = {"Summary": "engine.combat.simulation", "simulate": "engine.analysis.simulate"}


def __getattr__(name: str) -> object:
    """Imported on demand, so that the film worker, which needs only the elements, starts without the whole engine."""
    if name not in _HOMES:
        raise AttributeError(f"module 'engine' has no attribute {name!r}")
    return getattr(importlib.import_module(_HOMES[name]), name)
