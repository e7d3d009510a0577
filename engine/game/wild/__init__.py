"""Wild creatures: captures and spawns."""
