"""Checks each stop of the tour for a way back, commands that can be clicked, and costly buttons in a risky place."""

import re

from tests.support.pseudo_language import disguise

UNLINKED_COMMAND = re.compile(r"(?<![\w<>/*)}])/[a-zа-я]{3,}")
LIVE = ("move:", "confirm:forfeit:", "explain:", "throw:", "pick:", "queue:leave:")
COSTLY = ("enter:", "sweep:", "stray:", "boon:", "inn:", "ware:", "apply:", "capture", "climb:", "load:", "savepoint:")


class WaysBack:
    def __init__(self):
        self.dead_ends, self.unlinked, self.costly, self.lobbies = [], {}, [], 0

    def look(self, name, shown):
        ids = [each["custom_id"] for each in shown.components if "custom_id" in each]
        # A late tap on a fight's panel must not land on Home.
        live = name != "wild returned to" and any(each.startswith(LIVE) for each in ids)
        assert len(shown.components) <= 40, name
        assert not (live and "home" in ids), name
        is_home = "places" in ids or any(each.startswith("starter:") for each in ids)
        barred = any(disguise(words) in shown.text for words in ("barred", "is played in"))
        if shown.private and not (
            live or name.endswith("panel moved") or is_home or barred or {"home", "start"} & {*ids}
        ):
            self.dead_ends.append(name)
        if found := UNLINKED_COMMAND.findall(shown.text):
            self.unlinked[name] = found
        if any(each.startswith(("enter:", "boon:", "climb:")) for each in ids):
            self.lobbies += 1
            last_row = shown.message.components[-1]["components"]
            self.costly += [name for each in last_row if each["custom_id"].startswith(COSTLY)]

    def check(self):
        assert (self.dead_ends, self.unlinked, self.costly) == ([], {}, []) and self.lobbies
