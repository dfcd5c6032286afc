"""Why a hint is given: what the planner sees gained by the decision, and what it sees given up."""

from __future__ import annotations

from scn_runtime.bots.reasons import reasons
from scn_runtime.decisions import Decision, action_called
from scn_runtime.view import View

from .decisions import is_mere_ending

# For each of the planner's reasons: a gain, and a loss.
PHRASES = {
    "advice": ("follows the scenario's own advice", "goes against the scenario's own advice"),
    "sudden_victory": ("helps to win outright, or to stop the enemy doing so", "risks losing outright"),
    "final_victory": ("helps you to be winning when the game ends", "gives up some of what wins at the end"),
    "points": ("should gain points", "may cost points"),
    "supply": ("helps your supply lines, or cuts the enemy's", "does harm to your supply lines"),
    "prospects": ("sets up a good attack", "gives up an attack"),
    "safety": ("leaves your forces less open to attack", "leaves your forces more open to attack"),
    "screen": ("bars the enemy's way to what you hold", "opens a way for the enemy"),
    "advance": ("brings your forces nearer to the objectives", "takes your forces away from the objectives"),
    "approach": ("closes with the enemy", "moves away from the enemy"),
    "goals": ("helps to take or keep an objective", "loosens your hold on an objective"),
    "material": ("should leave you better off in forces", "may cost you forces"),
}
_LEAST = 0.004  # of a piece's worth
_WORTH_SAYING = 1 / 3  # of the chief reason
_NOTHING_BETTER = "Nothing else that it tried did better."


def why_hinted(view: View, decision: Decision) -> str:
    """One sentence, from the view alone. Empty where the planner sees no gain that it can name."""
    action = action_called(view.game.rules, view.game.rules.actions, decision.action or "")
    if action and is_mere_ending(action):
        return _NOTHING_BETTER
    gains = {PHRASES[reason]: gain for reason, gain in reasons(view, decision)}
    # Advice cannot say what it is for, so it is named only if nothing else can be.
    if any(gain >= _LEAST for phrases, gain in gains.items() if phrases != PHRASES["advice"]):
        gains.pop(PHRASES["advice"], None)
    ranked = sorted(gains, key=gains.__getitem__, reverse=True)
    if not ranked or (most := gains[ranked[0]]) < _LEAST:
        return ""
    good = [phrases[0] for phrases in ranked[:2] if gains[phrases] >= most * _WORTH_SAYING]
    bad = f", though it {ranked[-1][1]}" if -gains[ranked[-1]] >= most * _WORTH_SAYING else ""
    return f"It {', and '.join(good)}{bad}."
