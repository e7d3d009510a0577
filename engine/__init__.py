"""Wildring's engine. What this module exports is the public Python API; everything else is internal."""

from engine.analysis.simulate import simulate
from engine.combat.simulation import Summary

__all__ = ["Summary", "simulate"]
