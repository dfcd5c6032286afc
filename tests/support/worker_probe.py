"""Work for a worker process, which can import this and not a test's own module."""

import os
from unittest.mock import patch

from scn_runtime.playout import RandomGames
from scnlang import native
from scnlang.balance.workers import timed_batch

GAMES = 200


def games_in_python(plan):
    """In a worker: its process, and how many games of a batch were played, in all and in Python."""
    native._BEFORE_LOOKING = native._BEFORE_COMPILING = 0
    with patch.object(RandomGames, "play", autospec=True, side_effect=RandomGames.play) as slow:
        (tally,) = timed_batch(plan, range(1, GAMES + 1), [set()]).tallies
    return os.getpid(), tally.endings.total(), slow.call_count
