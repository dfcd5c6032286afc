"""Plays whole games with bots."""

from scn_runtime.bots.registry import assign_bots, make_bots, play_on


def played(game, seed, *bots, story=False):
    """A finished game. The bots are named as on the command line."""
    state = game.new(seed, story=story)
    play_on(state, make_bots(assign_bots(game, bots), seed))
    return state


def lead_of(state, side):
    """Its points less those of the other sides."""
    return sum(score.points if score.side == side else -score.points for score in state.scorecard())
