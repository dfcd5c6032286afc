"""The bot that searches: Monte Carlo tree search, with chance nodes and proofs of won and lost positions."""

from __future__ import annotations

from contextlib import suppress
from math import sqrt
from typing import Any

from ..dice import Dice, some_of
from ..engine import EnginePosition, Menu
from ..group_menu import MOST_LISTED
from ..steps import ActionStep, Chance, Choice
from ..subset import entry
from .evaluation import WIN, squashed
from .greedy import STEPS_AT_ONCE, Greedy, GreedyBot, first_answers
from .lookahead import Lookahead, Luck
from .plans import Plan, carried_out
from .ranking import Ranking

MOST_CHILDREN = 16
MOST_OUTCOMES = 12
MOST_WORLDS = 4
SHORTLIST = 4  # where there is a heuristic, the search decides among greedy's favourites


class Node:
    """Its value runs from -1 to 1, for the side that searches."""

    __slots__ = (
        "children",
        "estimate",
        "is_proven",
        "is_whole",
        "position",
        "share",
        "sign",
        "untried",
        "value",
        "visits",
    )

    def __init__(self, position: EnginePosition, share: float = 1.0) -> None:
        self.position = position
        self.share = share  # its chance, under a chance node
        self.children: list[Node] = []
        self.untried: list[tuple[Any, float]] | None = None
        self.sign = 0  # 1 where the searching side decides, -1 where another does, 0 for chance
        self.estimate = self.value = 0.0
        self.visits = 1
        self.is_whole = self.is_proven = False


class Search:
    def __init__(self, ranking: Ranking, dice: Dice) -> None:
        self.evaluator, self.dice = ranking.evaluator, dice
        self.lookahead = Lookahead(ranking.evaluator, ranking.worlds)
        self.scale = 4.0
        for candidate in ranking.candidates:
            if (gain := abs(candidate.score - self.evaluator.now)) < WIN / 1e4:
                self.scale = max(self.scale, 4 * gain)

    def run(self, world: EnginePosition, plans: list[Plan], steps: int) -> list[Node]:
        root = Node(world)
        root.sign, root.is_whole, root.untried = 1, True, []
        limit = self.evaluator.steps + steps
        root.children = [self._node(carried_out(self.evaluator, world, plan), 1.0) for plan in plans]
        self._settle(root)
        while self.evaluator.steps < limit and not root.is_proven:
            self._visit(root)
        return root.children

    def _node(self, position: EnginePosition, share: float) -> Node:
        evaluator, node = self.evaluator, Node(position, share)
        with suppress(*evaluator.failures):
            position.skip_empty_phases()
        node.is_proven = position.pending is None
        if position.result is not None:
            node.value = evaluator.verdict(position)
        elif evaluator.has_heuristic:
            worth = self.lookahead.worth(position.copy(), 6, Luck(self.dice.below(2**48)))
            verdict = worth / WIN if abs(worth) > WIN / 1e4 else None
            node.value = 0.7 * squashed(worth - evaluator.now, self.scale) if verdict is None else verdict
        else:
            node.value = evaluator.playout(position, self.dice)
        node.estimate = node.value
        if node.is_proven:
            position.discard()
        return node

    def _open(self, node: Node) -> list[tuple[Any, float]]:
        position, pending = node.position, node.position.pending
        if isinstance(pending, Chance):
            self.lookahead.was_sampled = False
            outcomes = self.lookahead.outcomes(position, MOST_OUTCOMES, Luck(self.dice.below(2**48)))
            node.is_whole = not self.lookahead.was_sampled
            return some_of(outcomes, len(outcomes), self.dice)
        assert isinstance(pending, ActionStep | Choice)
        node.sign = 1 if position.rules.side_of(pending.actor) in self.evaluator.allies else -1
        answers = first_answers(position, MOST_LISTED if isinstance(pending, Choice) else MOST_CHILDREN + 1)
        node.is_whole = len(answers) <= MOST_CHILDREN
        if not node.is_whole and isinstance(pending, ActionStep):
            answers = list(dict.fromkeys(position.random_answer(self.dice) for _ in answers))
        return [(answer, 1.0) for answer in some_of(answers, MOST_CHILDREN, self.dice)]

    def _visit(self, root: Node) -> None:
        node, path = root, list[Node]()
        while not node.is_proven:
            path.append(node)
            if node.untried is None:
                try:
                    node.untried = self._open(node)
                except self.evaluator.failures:
                    node.is_proven = True
                    break
            if node.untried:
                answer, share = node.untried.pop()
                node.children.append(self._node(self.evaluator.play(node.position.copy(), answer), share))
                if not node.untried:
                    node.position.discard()
                node = node.children[-1]
                break
            node = self._select(node)
        else:
            node.visits += 1
            self.evaluator.steps += 1
        for above in reversed(path):
            above.visits += 1
            if not self.evaluator.has_heuristic:
                above.value += (node.value - above.value) / above.visits
            self._settle(above)

    def _select(self, node: Node) -> Node:
        if not node.sign:
            return max(node.children, key=lambda child: child.share / child.visits)
        # A root in place of UCB1's logarithm: it explores as well, and every platform rounds it alike.
        urge, sign = (0.25 if self.evaluator.has_heuristic else 1.0) * sqrt(sqrt(node.visits)), node.sign
        return max(
            node.children, key=lambda c: sign * c.value + (0 if c.is_proven else urge / sqrt(c.visits))
        )

    def _settle(self, node: Node) -> None:
        """Proves what can be proved. A heuristic passes up as a best or an expectation, not as a mean."""
        children, sign = node.children, node.sign
        if not children:
            return
        proven = [sign * child.value for child in children if child.is_proven]
        is_known = len(proven) == len(children) and node.is_whole and not node.untried
        is_won = bool(proven) and max(proven) >= 1
        node.is_proven = is_known or is_won
        if not (node.is_proven or self.evaluator.has_heuristic):
            return
        if sign:
            values = [child.value for child in children] + ([node.estimate] if node.untried else [])
            node.value = max(values) if sign > 0 else min(values)
        elif not node.untried:
            node.value = 0.0
            for child in children:
                node.value += child.share * child.value


class Mcts(Greedy):
    def __init__(self, dice: Dice, steps: int) -> None:
        super().__init__(dice, min(steps, max(GreedyBot.STEPS, steps // 10)))
        self._all_steps, self.at_once = steps, max(1, STEPS_AT_ONCE // steps)

    @entry
    def answer(self, menu: Menu, worlds: list[EnginePosition], is_certain: bool, made: int) -> Any:
        """An entry of this file, so that `greedy` need not compile the search."""
        return self.respond(menu, worlds, is_certain, made)

    @entry
    def play_on(self, position: EnginePosition, dice: Dice, actors: tuple[int, ...], most: int) -> list[Any]:
        return self.play_while_asked(position, dice, actors, most)

    def choose(self, ranking: Ranking) -> Plan:
        evaluator, ranked = ranking.evaluator, ranking.ranked()
        if evaluator.has_heuristic:
            # Left to itself a search puts off the enemy's turn with idle moves.
            ranked = [one for one in ranked if one.stops or ranking.improves(one)][:SHORTLIST]
        plans = [candidate.plan for candidate in ranked[:MOST_CHILDREN]]
        if len(plans) == 1:
            return plans[0]
        search, worlds = Search(ranking, self.dice), ranking.worlds[:MOST_WORLDS]
        steps, merits = max(0, self._all_steps - evaluator.steps) // len(worlds), [0.0] * len(plans)
        for world in worlds:
            for at, child in enumerate(search.run(world, plans, steps)):
                doubt = (
                    0.0
                    if child.is_proven
                    else (0.25 if evaluator.has_heuristic else 1.0) / sqrt(child.visits)
                )
                merits[at] += child.value - doubt
        return plans[max(range(len(plans)), key=lambda at: merits[at])]


class MctsBot(GreedyBot):
    """Searches many decisions ahead, for every side."""

    STEPS = 4_000

    def _new_thinker(self) -> Greedy:
        return Mcts(self.dice, self.steps)
