"""Each ruleset's frame."""
