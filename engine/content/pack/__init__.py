"""A roster of species and moves, and the files that hold one."""
