"""The rules of the state-machine test. A feature adds a `Players` subclass in a file of its own."""
