"""A typed program without errors to IR that an emitter need only print."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from ..diagnostics import Report
from ..ir.module import Module
from ..program.whole import Program
from .passes.denominators import find_denominators
from .passes.hoisting import hoist
from .passes.metering import meter
from .passes.narration import narrate
from .passes.optimising import optimise
from .passes.patching import patch_caches
from .passes.propagation import propagate_constants
from .passes.pruning import drop_unused
from .passes.resuming import count_loops, mark_waiting, number_resume_points
from .passes.scaling import scale
from .passes.simplifying import simplify
from .passes.storage import lay_out
from .passes.summing import find_sums
from .passes.tallying import track_terms
from .secrets.tracking import track_secrets
from .translation import translate


class Pass(NamedTuple):
    run: Callable[[Module], None]
    is_optional: bool = False  # it changes nothing but speed: no result, no failure and no line of the story
    saves_work: bool = False  # likewise, but for the count of work, so every build has it


PASSES = (
    Pass(narrate),
    Pass(simplify),
    Pass(find_denominators),
    Pass(track_secrets),
    Pass(find_sums),
    Pass(propagate_constants, saves_work=True),
    Pass(find_denominators),  # again, since fewer costs may be left
    Pass(scale, saves_work=True),
    Pass(mark_waiting),
    Pass(meter),
    Pass(optimise, is_optional=True),
    Pass(patch_caches, is_optional=True),
    Pass(hoist, is_optional=True),
    Pass(drop_unused),
    Pass(mark_waiting),  # again, since the optimiser may have shown that some never do
    Pass(count_loops),
    Pass(lay_out),
    Pass(track_terms),
    Pass(number_resume_points),
)


def lower(
    program: Program, report: Report, optimised: bool, inspect: Callable[[Module], None] = lambda _: None
) -> Module | None:
    """None after an error, such as a rule that calls itself. `inspect` sees what each stage leaves."""
    module = translate(program, report)
    if module is not None:
        inspect(module)
        for run, is_optional, _ in PASSES:
            if optimised or not is_optional:
                run(module)
                inspect(module)
    return module
