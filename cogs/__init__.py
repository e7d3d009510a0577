"""The slash commands and buttons. Each parses, calls one use case and renders."""
