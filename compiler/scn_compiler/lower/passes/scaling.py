"""Keeps the cost of a decision from growing with the number of pieces. A smaller game is left alone."""

from __future__ import annotations

from ...ir.module import Module
from ...ir.nodes import Function
from .breadth import is_huge, is_large
from .localising import Localiser, add_shortcuts
from .optimising import optimise
from .tallying import outline_sums


def _localise_actions(localiser: Localiser, acting: list[Function]) -> None:
    for function in acting:
        localiser.localise(function)
    for action, parts in localiser.module.actions.items():
        if not localiser.module.has_secrets:  # whose tests of legality the runtime watches, or wraps
            add_shortcuts(localiser, action, parts)
        for function in filter(None, (parts.allowed, *(one for step in parts.steps for one in step))):
            localiser.localise(function)


def scale(module: Module) -> None:
    if not is_large(module):
        return
    # Only once a loop has its index is it plain whether it goes through few pieces or through all.
    optimise(module)
    module.caches.clear()
    for function in module.functions:
        function.cache = None
    localiser, in_play = Localiser(module), module.functions_in_play()
    functions = [one for one in module.functions if one in in_play and not one.is_plain]
    for function in (one for one in functions if not one.acts):
        outline_sums(localiser, function)
        localiser.variant(function)  # now, so that making one never has to make those of all that it calls
    if is_huge(module):
        _localise_actions(localiser, [one for one in functions if one.acts])
    if any(term.has_notes for term in module.terms.values()):
        module.caches.append(module.audit)
    module.gather_functions()
