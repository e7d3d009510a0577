"""The rules of battle: no I/O, no clock and no sentences."""
