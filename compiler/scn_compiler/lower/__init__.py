"""A typed program without errors to the lowered form, which `form.py` describes."""

from __future__ import annotations

from ..diagnostics import Report
from ..program.whole import Program
from . import caching, effects, hoisting, narration, waiting
from .actions import lower_action
from .advice import advice
from .attachments import activations
from .callgraph import callees_first
from .context import Context
from .entries import lower_entries
from .form import Function, Lowered
from .optimising import Optimiser
from .pacing import Pacer
from .pruning import pruned
from .random_play import at_random
from .reducing import reduced
from .sequence import lower_play


def lower(program: Program, report: Report, optimise: bool) -> Lowered | None:
    """None after an error, such as a rule that calls itself."""
    context = Context(program, report)
    lowered = context.lowered
    activations(context)  # reports a faulty `include` even where no hook rests on it
    lower_entries(context)
    lowered.actions = {action: lower_action(context, action) for action in program.actions}
    lower_play(context)
    while context.unbuilt:
        function, build = context.unbuilt.pop(0)
        function.body = reduced(context, tuple(build()))
    functions = callees_first(context.functions, report)
    if report.has_errors:
        return None
    _refine(lowered, sorted(functions, key=lambda function: function.acts), optimise)
    if "ending" in lowered.entries and not lowered.entries["ending"].body:
        del lowered.entries["ending"]
    lowered.functions = callees_first(lowered.roots, report)
    lowered.advice = advice(lowered)
    effects.mark_waiting(lowered.functions)
    if optimise and (random_play := at_random(lowered)):
        lowered.entries["random play"] = random_play
        lowered.functions = callees_first(lowered.roots, report)
    pacer = Pacer()
    for function in lowered.functions:
        if function.waits:
            function.body = waiting.with_counted_loops(function.body)
        pacer.pace(function)
    return lowered


def _refine(lowered: Lowered, functions: list[Function], optimise: bool) -> None:
    optimiser = Optimiser(lowered)
    for function in functions:
        narration.narrate(function)
        is_hot = optimise and not function.for_tests
        function.body = pruned(optimiser.optimise(function.body) if is_hot else function.body)
        if not function.acts:
            effects.survey(function)
        if is_hot:
            caching.cache(lowered, function)
            optimiser.offer(function)
            hoisting.hoist(lowered, function)
