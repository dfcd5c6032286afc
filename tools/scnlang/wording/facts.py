"""The short lines that tell of a piece, a place or a card."""

from __future__ import annotations

from collections.abc import Sequence

from scn_runtime.observers import UNKNOWN
from scn_runtime.rules import Variable
from scn_runtime.text import listed

from .titles import Titles, with_capital

FATES = ("on the map", "to come", "lost", "withdrawn", "unseen")
SECRET_POINTS = "What rests on a secret"


def flag(titles: Titles, variable: Variable) -> str:
    """Of a true-or-false field that holds."""
    return titles.title(variable)


def field(titles: Titles, variable: Variable, value: str) -> str:
    return f"{titles.title(variable)}: {value}"


def numbers(titles: Titles, values: Sequence[tuple[Variable, int]]) -> str:
    return with_capital(", ".join(f"{titles.noun(variable)} {value}" for variable, value in values))


def printed_price(amount: int) -> str:
    return f"Printed price: {amount}"


def ground(title: str, effects: Sequence[str]) -> str:
    return f"{title} ({'; '.join(one[:1].lower() + one[1:] for one in effects)})" if effects else title


def rule(title: str, text: str) -> str:
    return f"{title}: {text}" if text else title


def heading(title: str, figures: str, place: str) -> str:
    return f"{title} {figures}".strip() + (f", at {place}" if place else "")


def many(count: int) -> str:
    """Of a set that is too large to list."""
    return f"{count} in all"


def rule_stands(is_in_force: bool | None) -> str:
    return UNKNOWN if is_in_force is None else "in force" if is_in_force else "lifted"


def clock(title: str, whose: Sequence[str]) -> str:
    return f"{title} for {listed(list(whose))}" if whose else title


def strength(side: str, counts: Sequence[int]) -> str:
    """The counts are in the order of `FATES`."""
    return f"{side}: {', '.join(f'{n} {fate}' for n, fate in zip(counts, FATES, strict=True) if n)}."


def points(titles: Titles, side: str, total: str) -> str:
    return f"Points for {titles.actor(side).words}: {total}"
