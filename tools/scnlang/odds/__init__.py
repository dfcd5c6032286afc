"""Exact odds, worked out from the compiled rules. See docs/odds.md."""

from .answer import Odds, TableOdds
from .asking import Request, ask

__all__ = ["Odds", "Request", "TableOdds", "ask"]
