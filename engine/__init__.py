"""Wildring's engine. What this module exports is the public Python API; everything else is internal."""

from engine.combat.simulation import Summary
from engine.content.trials import simulate

__all__ = ["Summary", "simulate"]
