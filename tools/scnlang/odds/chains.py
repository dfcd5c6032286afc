"""Exact arithmetic on a graph of chance steps and choices, which may have loops. It knows no game."""

from __future__ import annotations

import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

ZERO, ONE = Fraction(0), Fraction(1)
Flow = Sequence[tuple[int, Fraction]]


class TooLarge(Exception):
    """The question cannot be answered exactly. The message says why."""


class Clock:
    """Counts this process's own time, so that a busy machine gives the same answer."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._end = time.process_time() + seconds

    @property
    def is_up(self) -> bool:
        return time.process_time() > self._end

    def check(self) -> None:
        if self.is_up:
            raise TooLarge(f"it was not solved in {self.seconds:g} s")


class Node(NamedTuple):
    """An end has no children. A choice has no chances, and `sign` 1 to seek the goal or -1 to thwart it."""

    children: Sequence[int] = ()
    chances: Sequence[Fraction] = ()
    sign: int = 0


def _components(nodes: Sequence[Node]) -> Iterator[list[int]]:
    """Tarjan's strongly connected components, each after all that it leads to."""
    order, low, is_done = {0: 0}, {0: 0}, [False] * len(nodes)
    waiting, path = [0], [(0, iter(nodes[0].children))]
    while path:
        node, children = path[-1]
        for child in children:
            if child not in order:
                order[child] = low[child] = len(order)
                waiting.append(child)
                path.append((child, iter(nodes[child].children)))
                break
            if not is_done[child]:
                low[node] = min(low[node], order[child])
        else:
            path.pop()
            if path:
                low[path[-1][0]] = min(low[path[-1][0]], low[node])
            if low[node] == order[node]:
                component: list[int] = []
                while not is_done[node]:
                    component.append(waiting.pop())
                    is_done[component[-1]] = True
                yield component


class Chain:
    """Play starts at node 0. `policy` holds the child that each choice takes, by its place in the list."""

    def __init__(self, nodes: Sequence[Node], clock: Clock) -> None:
        self.nodes, self._clock = nodes, clock
        self._components = list(_components(nodes))
        self.policy: dict[int, int] = {}

    def _flow(self, number: int) -> Flow:
        node = self.nodes[number]
        if node.sign:
            return [(node.children[self.policy.get(number, 0)], ONE)]
        return list(zip(node.children, node.chances, strict=True))

    def _exits(self, component: list[int], flow: Callable[[int], Flow]) -> dict[int, Flow]:
        """From each node, the chance of each way out of the component. What is missing never leaves."""
        self._clock.check()
        if len(component) == 1 and component[0] not in self.nodes[component[0]].children:
            return {component[0]: flow(component[0])}
        rows: dict[int, dict[int, Fraction]] = {number: {} for number in component}
        users: dict[int, set[int]] = defaultdict(set)
        for number, row in rows.items():
            for child, chance in flow(number) or [(~number, ONE)]:  # ~number: it stays there
                row[child] = row.get(child, ZERO) + chance
                users[child].add(number)
        for number, row in rows.items():
            again = row.pop(number, ZERO)
            if again:
                row.update({child: chance / (1 - again) for child, chance in row.items()})
            for user in users.pop(number, set()) - {number}:
                self._clock.check()
                other = rows[user]
                through = other.pop(number)
                for child, chance in row.items():
                    other[child] = other.get(child, ZERO) + through * chance
                    users[child].add(user)
        return {number: list(row.items()) for number, row in rows.items()}

    def play_for(self, goals: set[int]) -> list[Fraction]:
        """Sets the best policy, and gives each node's chance of reaching one of these ends."""
        values = [ONE if number in goals else ZERO for number in range(len(self.nodes))]
        for component in self._components:
            choices = [number for number in component if self.nodes[number].sign]
            is_loop = len(component) > 1 or component[0] in self.nodes[component[0]].children
            if is_loop and any(self.nodes[number].sign < 0 for number in choices):
                raise TooLarge("an opponent chooses inside a loop")
            if not is_loop:
                self._improve(choices, values)
            while self.nodes[component[0]].children:
                for number, exits in self._exits(component, self._flow).items():
                    values[number] = sum((chance * values[child] for child, chance in exits), ZERO)
                if not (is_loop and self._improve(choices, values)):
                    break
        return values

    def _improve(self, choices: list[int], values: list[Fraction]) -> bool:
        has_changed = False
        for number in choices:
            children, _, sign = self.nodes[number]
            merits = [values[child] for child in children]
            best = max(merits) if sign > 0 else min(merits)
            if merits[self.policy.get(number, 0)] != best:
                self.policy[number], has_changed = merits.index(best), True
        return has_changed

    def arrivals(self, stop_at_choices: bool = False) -> dict[int, Fraction]:
        """The chance of coming to rest at each node."""

        def flow(number: int) -> Flow:
            return () if stop_at_choices and self.nodes[number].sign else self._flow(number)

        mass, rest = defaultdict(Fraction, {0: ONE}), defaultdict[int, Fraction](Fraction)
        for component in reversed(self._components):
            if not any(number in mass for number in component):
                continue
            for number, exits in self._exits(component, flow).items():
                share = mass.pop(number, ZERO)
                if share and not flow(number):
                    rest[number] += share
                    continue
                for child, chance in exits if share else ():
                    (rest if child < 0 else mass)[max(child, ~child)] += share * chance
        return dict(rest)
