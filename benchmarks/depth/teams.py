"""Is there one best team? Searches for the best, then for its counter, and repeats."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice, pairwise

from benchmarks.depth.figure import Figure, Table
from benchmarks.depth.team_search import Effort, Team, TeamSearch
from engine.content.pack.files import bundled_pack
from engine.content.pack.model import Pack
from engine.content.rules.model import Rules

BEST_TEAMS = 8
"""One more is searched for, as the counter to the last."""


def described(pack: Pack, team: Team) -> str:
    return ", ".join(f"{pack.species[name].name} ({pack.move_names[moves[0]]['en']})" for name, moves in team)


def figures(battles: int, seed: int, ruleset: str) -> Iterator[Figure | Table]:
    pack, duels = bundled_pack(), battles // 5 + 1
    search = TeamSearch(pack, Rules(), ruleset, Effort(generations=battles // 40 + 1, final_duels=battles // 200 + 1))
    teams = list(islice(search.chain(seed), BEST_TEAMS + 1))
    for number, (team, counter) in enumerate(pairwise(teams), 1):
        yield Figure(f"Team {number + 1} against team {number}", search.win_rate(counter, team, duels, seed), 60, 100)
    rows = []
    for number, team in enumerate(teams, 1):
        rows.append([str(number), described(pack, team), f"{search.win_rate(team, None, duels // 2 + 1, seed):.0f}%"])
    fielded = Counter(member.species for team in teams[:BEST_TEAMS] for member in team)
    most = max(fielded.values())
    names = ", ".join(pack.species[name].name for name, times in fielded.items() if times == most)
    yield Figure(f"Most fielded in the first {BEST_TEAMS}: {names}", most, 0, BEST_TEAMS // 2, " teams")
    yield Table(["Team", "Members in order (first standing order)", "Against random teams"], rows)
