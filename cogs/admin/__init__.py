"""Settings, rules and moderation."""
