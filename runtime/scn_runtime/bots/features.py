"""What the planner weighs in any game. One piece of average strength is worth 1."""

from __future__ import annotations

from typing import NamedTuple


class Features(NamedTuple):
    """The weights of one side. The defaults are those of an untrained bot.

    Those for goals and victory are in armies, so that they suit a game of any size.
    """

    material: float = 1.0  # the enemy's pieces
    thrift: float = 1.0  # its own
    daring: float = 0.6  # how much less its own count when it lacks the goals and time is short
    vital: float = 3.0  # the extra worth of a piece that a line of sudden death names
    supply: float = 0.3  # the share of its worth that a piece loses without a supply line
    goals: float = 0.3  # holding them
    haste: float = 0.8  # the same, as time runs out
    presence: float = 1.3  # its share of the force that can get to each goal in time
    focus: float = 0.8  # how far a goal is taken to go to the stronger outright, so that forces mass
    advance: float = 0.15  # a turn's march towards a goal that it lacks
    approach: float = 0.03  # likewise towards the enemy
    screen: float = 0.15  # standing across the enemy's ways to its goals
    prospects: float = 0.95  # what the attacks that it has set up should bring
    encirclement: float = 0.7  # the share of retreats that are losses, for a stack with no way out
    ground: float = 0.06  # driving the enemy back
    safety: float = 0.2  # the losses that the enemy's attacks could bring
    guard: float = 0.35  # the goals that the enemy could take next
    alarm: float = 0.15  # dealing with a sector over which it could lose at once
    points: float = 0.25  # its lead, where points decide
    sudden_victory: float = 0.5  # how near it is to ending the game early, less how near the enemy is
    final_victory: float = 0.4  # likewise for the lines tested at the end
    advice: float = 1.0  # the author's `advantage`
