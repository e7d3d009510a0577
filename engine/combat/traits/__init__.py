"""Traits: what sets an evolution line apart, under every ruleset that calls the hooks."""
