"""Random play, written out for one die and for the first try at a simple action.

That try mostly succeeds. Otherwise the dice are put back, and the library's `sample` begins again.
"""

from __future__ import annotations

from ...ir.module import ActionParts
from ...program import symbols as s
from .expressions import Expressions, get
from .memory import ADDRESSES
from .subset import as_truth, const

_CHOOSER = f"(i64.load (i32.const {ADDRESSES['G.chooser']}))"
_MOST_ACTIONS, _MOST_ANSWERS = 8, 256


def random_face(e: Expressions, faces: tuple[int, ...]) -> str:
    drawn = e.call("random_below", const(ADDRESSES["G.luck"]), const(len(faces)))
    if faces == tuple(range(faces[0], faces[0] + len(faces))):
        return f"(i64.add {drawn} {e.constant(faces[0])})"
    return e.call("item", e.constant(faces), drawn)


def _attempt(e: Expressions, number: int, action: s.Action, parts: ActionParts, found: str) -> str:
    """It leaves by the label `found` with an answer, or else does nothing."""
    if not parts.steps:
        code = f"(br {found} {e.constant((number,))})"
    else:
        (candidates, allows), binder = parts.steps[0], action.binders[0]
        kind, offered = binder.local.type.kind, e.body.local()
        is_listed = kind and not binder.local.type.shape and len(kind.instances) <= _MOST_ANSWERS
        if len(parts.steps) > 1 or allows or not (kind and is_listed):
            return ""
        answers = e.constant(tuple((number, one) for one in range(len(kind.instances))))
        drawn = e.call("item", get(offered), e.call("random_below", _CHOOSER, e.call("size", get(offered))))
        is_any = f"(i64.ne (local.tee {offered} {e.called(candidates, [])}) {const(e.memory.empty)})"
        code = f"(if {is_any} (then (br {found} {e.call('item', answers, drawn)})))"
    return f"(if {as_truth(e.called(parts.allowed, []))} (then {code}))" if parts.allowed else code


def random_action(e: Expressions, phase: int) -> str:
    program, module = e.linker.program, e.linker.module
    offered = {at: one for at, one in enumerate(program.actions) if program.phases[phase] in one.phases}
    in_full = e.call("sample", e.constant(tuple(offered)), _CHOOSER)
    if not 0 < len(offered) <= _MOST_ACTIONS:
        return in_full
    found, before, drawn = e.body.label(), e.body.local(), e.body.local()
    draw = e.call("random_below", _CHOOSER, const(len(offered))) if len(offered) > 1 else const(0)
    code = f"(local.set {before} (i64.load (i32.wrap_i64 {_CHOOSER})))(local.set {drawn} {draw})"
    for place, (number, action) in enumerate(offered.items()):
        if attempt := _attempt(e, number, action, module.actions[action], found):
            code += f"(if (i64.eq {get(drawn)} {const(place)}) (then {attempt}))"
    return f"(block {found} (result i64) {code}(i64.store (i32.wrap_i64 {_CHOOSER}) {get(before)}){in_full})"
