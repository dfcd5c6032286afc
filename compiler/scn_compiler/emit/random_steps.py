"""The commonest steps of a game at random, written out. Each draws just as the runtime's Playout would."""

from __future__ import annotations

from collections.abc import Iterator

from ..lower.effects import cost_of
from ..lower.form import Function
from ..lower.random_play import as_expression
from ..program import nodes as n
from ..program import symbols as s
from ..program.folding import fold
from ..program.types import INT
from .expressions import Expressions
from .functions import Writer

_INDENT = "    "
_SURELY_FITS = 1_000_000_000  # and small enough for Python's fastest comparison
_MOST_PARAMETERS = 4
_MOST_UNROLLED = 12
_COSTLIEST_UNROLLED = 15


class _Folded(Expressions):
    """Gives a slot at a constant index a name of its own, which saves an addition."""

    def slot(self, variable: s.Variable, index: str) -> str:
        if not index.isdecimal() or index == "0":
            return super().slot(variable, index)
        first = self.layout.name(variable)
        name = self.module.constant((variable, index), f"{first} {index}", lambda: f"{first} + {index}")
        return f"d[{name}]"


class RandomWriter(Writer):
    expressions = _Folded

    def tells_of(self, variable: s.Variable) -> bool:
        return super().tells_of(variable) and variable.type.kind is self.module.program.sector

    def statement(self, step: n.Statement) -> None:
        self.move_to(step.span)
        match step:
            case n.Ask():
                for line in _answered(self.e, step, self.invocation(step)):
                    self.line(line)
            case n.Write(args=(*indexes, n.Op(word="stored", args=(number,)))):
                total = n.get(n.Local("total", number.type))
                self.line(f"{self.e.value(total)} = {self.e.value(number)}")
                with self.inside(f"if not -{_SURELY_FITS:_} < {self.e.value(total)} < {_SURELY_FITS:_}:"):
                    self.line(self.e.value(n.op("stored", total.type, total)))
                self.assign(step._replace(args=(*indexes, total)))
            case n.Do(word="begin turn", args=(turn,)):
                with self.inside(f"if {self.e.value(turn)} > g.last_plain_turn:"):
                    self.line(f"g.begin_turn({self.e.value(turn)})")
                self.line(f"{self.e.slot(self.module.program.current_turn, '0')} = {self.e.value(turn)}")
                self.empty_caches(self.module.program.current_turn)
            case _:
                super().statement(step)


def _answered(e: Expressions, step: n.Ask, invocation: str) -> Iterator[str]:
    """`invocation` is the call that would answer it."""
    result, luck, site = e.local(step.result), e.names.of("luck", "luck"), step.site
    if step.word == "act":
        yield from _acted(e, step, invocation)
    elif step.word == "roll" and step.args[0] == n.number(1) and site and site.die and site.counting is None:
        faces = e.value(n.Const(INT.many, site.die.faces))
        yield f"g.dice.state = {luck} = {_advanced(e, 'g.dice.state')}"
        yield f"{result} = {faces}[{luck} * {len(site.die.faces)} >> 64]"
    else:
        yield f"{result} = {invocation}"


def _advanced(e: Expressions, state: str) -> str:
    helper = e.module.helper
    return f"({state} * {helper('MULTIPLIER')} + {helper('INCREMENT')}) & {helper('MASK')}"


def _acted(e: Expressions, step: n.Ask, invocation: str) -> Iterator[str]:
    program, phase = e.module.program, step.args[0]
    answer, luck = e.local(step.result), e.names.of("luck", "luck")
    offered = [a for a in program.actions if any(n.number(one.number) == phase for one in a.phases)]
    if any(len(action.parameters) > _MOST_PARAMETERS for action in offered):
        yield f"{answer} = {invocation}"
        return
    yield "# A first draw that is not legal is left to `g.act`, which starts from the same luck."
    yield f"{answer} = None"
    if len(offered) == 1:
        yield f"{luck} = g.choices.state"
        yield from _first_draw(e, offered[0], answer)
    else:
        yield f"{luck} = {_advanced(e, 'g.choices.state')}"
        for count, action in enumerate(offered, 1):
            bound = f"{luck} < {-(-count * 2**64 // len(offered)):#x}:  # {count}/{len(offered)} of its range"
            yield "else:" if action is offered[-1] else f"{'if' if count == 1 else 'elif'} {bound}"
            yield from (_INDENT + line for line in _first_draw(e, action, answer))
    yield f"if {answer} and g.decisions < g.most_decisions:"
    yield f"{_INDENT}g.choices.state = {luck}"
    yield f"{_INDENT}g.decisions += 1"
    yield "else:"
    yield f"{_INDENT}{answer} = {invocation}"


def _applied(e: Expressions, function: Function) -> str:
    """Its parameters are the action's own, which have their values by now."""
    if result := as_expression(function):
        return e.value(result)
    return f"{e.module.function(function)}({', '.join(['d', *map(e.local, function.parameters)])})"


def _pooled(e: Expressions, candidates: Function, pool: str) -> list[str]:
    """A few fixed members are tested one by one, which is twice as fast as a loop."""
    match candidates.body:
        case (n.Do(args=(n.Over(word="filter", args=(n.Const(value=members), test, _)) as loop,)),) if (
            len(members) <= _MOST_UNROLLED
            and cost_of(test) <= _COSTLIEST_UNROLLED
            and not candidates.may_fail
        ):
            tests = (n.substitute(test, {loop.local: n.Const(loop.local.type, one)}) for one in members)
            lines = (
                f"if {e.condition(n.rewrite(passes, fold))}: {pool}.append({one!r})"
                for one, passes in zip(members, tests, strict=True)
            )
            return [f"{pool} = []", *lines]
    return [f"{pool} = {_applied(e, candidates)}"]


def _first_draw(e: Expressions, action: s.Action, answer: str) -> Iterator[str]:
    parts, luck, pool = (
        e.module.lowered.actions[action],
        e.names.of("luck", "luck"),
        e.names.of("pool", "pool"),
    )
    lines = [f"if {_applied(e, parts.allowed)}:"] if parts.allowed else []
    for local, (candidates, allows) in zip(action.parameters, parts.steps, strict=True):
        lines += [
            *_pooled(e, candidates, pool),
            f"if {pool}:",
            f"{luck} = {_advanced(e, luck)}",
            f"{e.local(local)} = {pool}[{luck} * len({pool}) >> 64]",
        ]
        lines += [f"if {_applied(e, allows)}:"] if allows else []
    parameters = "".join(f", {e.local(local)}" for local in action.parameters)
    depth = 0
    for line in [*lines, f"{answer} = ({e.module.program.actions.index(action)}{parameters or ','})"]:
        yield _INDENT * depth + line
        depth += line.endswith(":")
