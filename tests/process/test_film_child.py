"""The process that draws films, when its bot is killed."""

import pickle
import sys
from subprocess import PIPE, Popen


def test_it_ends_quietly_when_nobody_reads_its_answer():
    with Popen([sys.executable, "-m", "cogs.runtime.films.child"], stdin=PIPE, stdout=PIPE, stderr=PIPE) as child:
        child.stdout.close()
        pickle.dump(pickle.dumps((abs, -1)), child.stdin)
        child.stdin.flush()
        assert (child.stderr.read(), child.wait()) == (b"", 0)
