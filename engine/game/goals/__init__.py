"""Weekly quests and reminders."""
