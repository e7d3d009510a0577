"""Getting into a battle, steering it and looking back on it."""
