"""Events: named changes that lie over a server's rules for a time."""
