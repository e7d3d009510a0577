"""The `wildring` command."""
