"""Kills a real bot process during mixed play, and checks what is left against what its players saw."""
