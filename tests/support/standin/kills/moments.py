"""The kinds of moment at which a bot is killed."""

STARTING, RANDOM, ANSWERING = "during start-up", "at a random moment of play", "just after an interaction was sent"
COLD = "at a random moment after a cold start"
SEASON, REVERSAL, BACKUP = "as a season ended", "as a deal was reversed", "during a backup"
EVENT_BEGINS, EVENT_ENDS = "as an event began", "as an event ended"

AIMS = {
    SEASON: "engine.game.seasons.hall_of_fame.enter",
    REVERSAL: "engine.game.admin.corrections.plans.carry_out",
    EVENT_BEGINS: "engine.game.events.turning.begin",
    EVENT_ENDS: "engine.game.events.turning.finish",
    BACKUP: "engine.storage.backups.back_up",
}
"""The function whose call is the cue for each kill."""
