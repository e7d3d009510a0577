"""How long replays are kept."""
