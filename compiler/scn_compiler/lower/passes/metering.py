"""Holds rules to the limits on work and on text. It comes before the optimiser, so that every build agrees.

Each line of a rule has an account, which a loop shares with the lines inside it and with what they call.
A loop that rolls or asks can be left half done, so it counts its passes in the game instead.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ...ir import nodes as ir
from ...ir.effects import is_told, is_wait
from ...ir.module import Module
from ...ir.operations import Op
from ...ir.ranges import longest
from ...ir.traversal import rewrite_block, rewrite_operands, statements, walk, with_args
from ...program.types import TEXT
from ..summary import summarise
from .charging import LIGHT, SLIGHT, Charger, sifted, spending
from .workload import VAST, Workload, is_overheard, repeats

_MOST_UNCOUNTED_CALLS = 1_000
_LONGEST_UNCOUNTED_TEXT = 100_000
_REQUEST = 500  # steps of work
_SPOKEN = (Op.SAY, Op.PICKED)


def _is_long(text: ir.Expr) -> bool:
    return text.type == TEXT and ((most := longest(text)) is None or most > _LONGEST_UNCOUNTED_TEXT)


def _counted_text(node: ir.Expr) -> ir.Expr:
    is_made = isinstance(node, ir.Call) or ir.does(node, Op.TEXT)
    return ir.apply(Op.COUNT_TEXT, TEXT, node) if is_made and _is_long(node) else node


class _Meter:
    """Takes each function after those that it calls."""

    def __init__(self, module: Module) -> None:
        self._workload = Workload(module.lookups)
        self._charger = Charger(self._workload)
        self._calls: dict[ir.Function, int] = {}

    def meter(self, function: ir.Function) -> None:
        self._function = function
        if function.acts and not function.for_tests:
            function.body = rewrite_block(function.body, self._heard_or_not)
        if self._workload.add(function) > VAST:
            function.is_metered = not (function.waits or function.for_tests)
            function.body, unpaid = self._lines(function.body)
        else:
            unpaid = self._estimate(function.body)
        self._charger.unpaid[function] = unpaid
        if function.is_metered:
            summarise(function)
        runs = [step.target for step in statements(function.body) if isinstance(step, ir.Run)]
        self._calls[function] = 1 + sum(self._calls.get(callee, 0) for callee in runs)
        if self._calls[function] > _MOST_UNCOUNTED_CALLS:
            function.body, self._calls[function] = (ir.Do(function.span, (), Op.STEP), *function.body), 1

    def _heard_or_not(self, step: ir.Statement) -> Iterable[ir.Statement]:
        """Counts text. What is said is worked out without a story too, if it could pass a limit."""
        is_spoken = isinstance(step, ir.Do) and step.op in _SPOKEN
        if is_overheard(step) and not is_spoken:
            return [with_args(step, map(self._apart, step.args))]
        step = rewrite_operands(step, _counted_text)
        if not is_spoken or not any(map(self._could_pass_a_limit, step.args)):
            return [step]
        held = [ir.Local("said", part.type) for part in step.args]
        lifted = [ir.Assign(step.span, (part,), local) for part, local in zip(step.args, held, strict=True)]
        return [*lifted, with_args(step, map(ir.get, held))]

    def _apart(self, node: ir.Expr) -> ir.Expr:
        """What only a listener has worked out is bounded too, but never at the game's expense."""
        if self._workload.of(node) <= VAST:
            return node
        if isinstance(node, ir.Lambda):
            return with_args(node, [self._apart(node.args[0])])
        return ir.apply(Op.APART, node.type, self._charger.if_reached(node)[0])

    def _could_pass_a_limit(self, node: ir.Expr) -> bool:
        return self._workload.of(node) > VAST or any(ir.does(part, Op.COUNT_TEXT) for part in walk(node))

    def _estimate(self, block: Iterable[ir.Statement]) -> int:
        return sum(map(self._estimate_one, block))

    def _estimate_one(self, step: ir.Statement) -> int:
        if is_overheard(step):
            return 0
        own, inner = 1 + sum(map(self._charger.estimate, step.args)), sum(map(self._estimate, step.blocks))
        match step:
            case ir.For(args=(source,), blocks=((ir.If(args=(test,)),),)):
                return own + inner * self._charger.passes(source, test, step.local)
            case ir.For(args=(source,)):
                return own + inner * self._charger.passes(source, ir.TRUE, step.local)
            case ir.Run():
                return own + self._charger.unpaid.get(step.target, 0)
        return own + min(inner, SLIGHT) + _REQUEST * isinstance(step, ir.Ask)

    def _lines(self, block: ir.Block) -> tuple[ir.Block, int]:
        """Outside any loop that keeps an account. Also gives the work that is left uncharged."""
        done, unpaid = list[ir.Statement](), 0
        for step in block:
            if is_overheard(step) or self._workload.of_statement(step) <= VAST:
                done.append(step)
                unpaid += self._estimate_one(step)
            else:
                done += self._line(step)
        return tuple(done), unpaid

    def _line(self, step: ir.Statement) -> Iterator[ir.Statement]:
        function, span = self._function, step.span
        opening = [ir.Do(span, (), Op.OPEN_ACCOUNT)] if function.acts else []
        is_left = function.for_tests or any(map(is_wait, statements([step])))
        if isinstance(step, ir.For | ir.While) and not is_left:
            yield from opening
            yield from self._block((step,))
            return
        if isinstance(step, ir.While) and self._workload.of(step.args[0]) > VAST:
            # Its test is made again after each wait, and needs an account each time.
            leave = ir.If(span, (ir.test(Op.NOT, step.args[0]),), ((ir.Do(span, (), Op.BREAK),),))
            step = ir.While(span, (ir.TRUE,), ((leave, *step.blocks[0]),))
        if sum(map(self._workload.of, step.args)) > VAST:
            yield from opening
            step = with_args(step, [self._charger.if_reached(part)[0] for part in step.args])
        blocks = []
        for block, unpaid in map(self._lines, step.blocks):
            is_counted_in_game = repeats(step) and not function.for_tests
            blocks.append(
                (ir.Do(span, (ir.number(unpaid + 1),), Op.COUNT_PASS),) * is_counted_in_game + block
            )
        yield step._replace(blocks=tuple(blocks))

    def _block(self, block: ir.Block, each: int = 0) -> ir.Block:
        """Inside a loop that keeps an account. `each` is charged on the way in."""
        done = list[ir.Statement]()
        for step in block:
            step, work = self._statement(step)
            if work > SLIGHT:
                done.append(self._charge(step, work))
            elif each:
                each += work
            done.append(step)
        return (self._charge(block[0], each), *done) if each and block else tuple(done)

    def _charge(self, step: ir.Statement, work: int) -> ir.Do:
        return ir.Do(step.span, (ir.number(work),), Op.CHARGE_AFRESH if self._function.acts else Op.CHARGE)

    def _statement(self, step: ir.Statement) -> tuple[ir.Statement, int]:
        charger = self._charger
        if is_overheard(step) or self._workload.of_statement(step) <= LIGHT:
            return step, self._estimate_one(step)
        match step:
            case ir.For(args=(source,), blocks=((ir.If(args=(test,), blocks=(inner,)) as only,),)):
                first, rest = sifted(source, test, step.local)
                if first and not self._function.acts and not any(map(is_told, walk(test))):
                    rest, work = charger.charged(rest)
                    test = ir.all_of(*(charger.charged(one)[0] for one in first), spending(work, rest))
                    only = only._replace(args=(test,), blocks=(self._block(inner, 1),))
                    return step._replace(blocks=((only,),)), 1
        is_loop = isinstance(step, ir.For | ir.While)
        parts = [charger.if_reached(part) for part in step.args]
        work = 1 + sum(work for _, work in parts)
        step = with_args(step, [part for part, _ in parts])
        if isinstance(step, ir.Run):
            return step._replace(is_counted=step.target.is_metered), work + charger.unpaid.get(step.target, 0)
        return step._replace(blocks=tuple(self._block(block, is_loop * work) for block in step.blocks)), work


def meter(module: Module) -> None:
    counter = _Meter(module)
    for function in module.functions:
        counter.meter(function)
