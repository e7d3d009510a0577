"""Which tests get which marker, by the start of their id."""

MARKED = {
    "slow": (
        "tests/process/",
        "tests/browser/",
        "tests/compatibility/",
        "tests/faults/",
        "tests/scripts/test_soak.py",
        "tests/scripts/test_team_search.py",
        "tests/cli/test_demo_computers.py",
        "tests/cogs/test_month.py",
        "tests/cogs/test_new_ruleset.py",
        "tests/cogs/live/test_edit_budget.py",
        "tests/cogs/runtime/test_options.py::test_every_label",
        "tests/cogs/tournaments/test_tournament.py::test_sixteen_members",
        "tests/cogs/ui/test_new_language.py::test_the_tour",
        "tests/engine/content/pack/test_languages.py",
        "tests/engine/game/test_ninety_days.py",
        "tests/engine/game/test_state_machine.py",
    ),
    "both_databases": (
        "tests/compatibility/",
        "tests/engine/storage/",
        "tests/engine/game/",
        # The tour reaches the queries of every command and button. The rest add those of timers, races and boards.
        "tests/cogs/ui/test_new_language.py::test_the_tour",
        "tests/cogs/background/test_notices.py",
        "tests/cogs/background/test_offers.py",
        "tests/cogs/boards/test_board_queries.py",
        "tests/cogs/boards/test_season.py",
        "tests/cogs/economy/test_market.py",
        "tests/cogs/player/test_account.py",
        "tests/cogs/player/test_reminders.py",
        "tests/cogs/runtime/test_membership.py",
        "tests/cogs/test_month.py",
        "tests/cogs/test_nothing_lost.py",
        "tests/cogs/tournaments/test_weekly_cup.py",
    ),
}

SQLITE_IS_ENOUGH = (
    "tests/engine/game/test_every_parameter.py",
    "tests/engine/game/test_ninety_days.py",
    "tests/engine/game/tower/test_ceiling.py",
    "tests/engine/storage/test_daily_backups.py",
    "tests/compatibility/test_release_files.py",
    "tests/compatibility/test_release_cbf52cd_files.py",
    "tests/compatibility/test_release_interface.py",
)
"""Left out of `both_databases`: they try numbers, names and files, through queries that other tests reach."""

LONGEST = (
    "tests/engine/game/test_state_machine.py",
    "tests/cogs/ui/test_new_language.py::test_the_tour",
    "tests/cogs/test_month.py",
)
"""They run first, so that no core waits for one at the end."""
