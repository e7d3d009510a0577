"""Which team to field, and what a new creature would do for it."""
