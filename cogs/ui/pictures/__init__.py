"""Pictures drawn for screens."""
