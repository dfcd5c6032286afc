"""A scenario with its options settled."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from . import limits, slots, text
from .errors import UsageError
from .phrases import Sort
from .position import Position, copy_data, located, refresh
from .rules import Data, Rules, Variable
from .suggest import nearest


def _find_option(rules: Rules, name: str) -> Variable:
    if option := rules.spellings.among(rules.options, Sort.VARIABLE, name):
        return option
    names = [option.name for option in rules.options]
    close = nearest(name, names)
    hint = f"Did you mean `{close}`?" if close else f"It has {text.listed(names, most=40) or 'no options'}."
    raise UsageError(f"{rules.title} has no option `{name}`. {hint}")


def read_option(rules: Rules, name: str, given: object) -> tuple[Variable, Any]:
    option = _find_option(rules, name)
    many = isinstance(given, list | tuple | set | frozenset)
    written = ", ".join(text.quoted(str(part)) for part in given) if many else str(given)  # type: ignore[attr-defined]
    bounds = option.bounds
    try:
        value = rules.parse(option.type, written)
    except ValueError as error:
        extent = f" from {bounds[0]} to {bounds[1]}" if bounds else ""
        raise UsageError(f"The option `{option.name}` cannot be set: {error}{extent}.") from None
    if bounds and not bounds[0] <= value <= bounds[1]:
        raise UsageError(f"The option `{option.name}` must be from {bounds[0]} to {bounds[1]}, not {value}.")
    return option, value


def starting_data(rules: Rules, options: Mapping[Variable, Any]) -> Data:
    data: Data = [0, 0, 0, None, False, None, (), None] + [None] * (rules.slot_count - slots.FIRST_FREE)
    for variable in rules.variables:
        if variable.slot is not None and variable.sparse:
            data[variable.slot] = {}
        elif variable.slot is not None:
            values = (options[variable],) if variable in options else variable.initial
            data[variable.slot : variable.slot + len(values)] = values
    refresh(rules, data)
    with located(rules):
        rules.set_up(data)
        data[slots.TURN] = rules.turns(data)[0] if rules.turns else 1
    refresh(rules, data)
    return data


class Scenario:
    """Options are given as Python values or as text. A wrong one raises UsageError."""

    def __init__(self, rules: Rules, options: Mapping[str, object] | None = None) -> None:
        self.rules = rules
        self.data = starting_data(rules, dict(read_option(rules, *item) for item in (options or {}).items()))
        with located(rules):
            failed = [
                f"{message} ({a.place})" for a in rules.assertions for _, message in a.failures(self.data)[:1]
            ]
            if failed:
                raise UsageError("\n".join(failed))
            self.turns: tuple[int, int] | None = rules.turns(self.data) if rules.turns else None
            taken = rules.seats.taken(self.data) if rules.seats else ()
        self.seats = tuple(rules.actors[len(rules.sides) + seat] for seat in taken)
        playing = [pair for pair in enumerate(rules.actors) if pair[1] in rules.sides + self.seats]
        self._actors = {text.key(name): actor for actor, name in reversed(playing)}

    @property
    def title(self) -> str:
        return self.rules.title

    @property
    def sides(self) -> tuple[str, ...]:
        return self.rules.sides

    @property
    def options(self) -> dict[str, Any]:
        rules = self.rules
        return {option.name: rules.plain(option.type, option.read(self.data)) for option in rules.options}

    def actor(self, name: str) -> int:
        """The number of a side or a seat."""
        if (actor := self._actors.get(text.key(name))) is not None:
            return actor
        rules = self.rules
        if (side := rules.find("side", name)) is not None:
            return side
        seat = rules.find(rules.seats.kind, name) if rules.seats else None
        if seat is not None and rules.actors[len(rules.sides) + seat] in self.seats:
            return len(rules.sides) + seat
        raise UsageError(
            f"`{name}` does not play here. Choose {text.listed([*self.sides, *self.seats], 'or')}."
        )

    def actors(self, name: str) -> tuple[int, ...]:
        """A side, a seat, or the sides of an alliance."""
        alliances = {text.key(called): sides for called, sides in self.rules.alliances.items()}
        return alliances.get(text.key(name)) or (self.actor(name),)

    @property
    def first_turn(self) -> int:
        return int(self.data[slots.TURN])

    def last_turn(self, max_turns: int | None) -> int | None:
        return None if max_turns is None else self.first_turn + max_turns - 1

    def bots_cap(self, max_turns: int | None) -> int | None:
        """The `max_turns` for a game between bots, who may never end one that has no last turn."""
        return limits.TURNS if max_turns is None and self.turns is None else max_turns

    def position(self, max_turns: int | None = None) -> Position:
        """Before play."""
        return Position(self.rules, copy_data(self.rules, self.data), self.last_turn(max_turns))

    def require_playable(self) -> None:
        if self.rules.play is None:
            raise UsageError(
                f"{self.title} has no sequence of play. Add a `turn:` block to make it playable."
            )
        if self.rules.is_ruleset:
            raise UsageError(f"{self.title} is a ruleset. Play a scenario that says `use` of it.")

    def opening(self, max_turns: int | None = None) -> Position:
        """About to begin the sequence of play."""
        self.require_playable()
        assert self.rules.play is not None
        position = self.position(max_turns)
        position.stack.append((self.rules.play, 0, ()))
        return position
