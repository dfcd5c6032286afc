"""Which face-down pieces a statement may treat differently for the order that they come in."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from scn_runtime.watcher import SHUFFLING

from ...analysis.secrets.owners import reads_through_calls
from ...ir import nodes as ir
from ...ir.effects import is_safe
from ...ir.module import Module
from ...ir.operations import Op
from ...ir.traversal import rewrite, statements, substitute, walk
from ...program import symbols as s
from .faces import face_down_of, unmarked

IN_ORDER = (Op.FIND, Op.LOWEST, Op.HIGHEST, Op.LIST, Op.CHAIN, Op.ORDER)
_GATHERING = (Op.ADD, Op.SUBTRACT, Op.ADD_FRACTIONS, Op.SUBTRACT_FRACTIONS, Op.MERGE, Op.WITH, Op.WITHOUT)
_STORING = (Op.STORED, Op.STORED_FRACTION)
_HARMLESS = (Op.FIRED, Op.STEP, Op.SHOW, Op.SAY)


def _is_pieces(node: ir.Expr) -> bool:
    return node.type.shape == "set" and face_down_of(node.type) is not None


def _goes_in_order(node: ir.Expr) -> bool:
    if ir.does(node, Op.FIRST):
        return _is_pieces(node.args[0]) and not ir.does(node.args[0], Op.SET)
    return isinstance(node, ir.Loop) and node.op in IN_ORDER and _is_pieces(node.args[0])


def _plain(node: ir.Expr) -> ir.Expr:
    """Working it out a second time must tell the story nothing."""

    def change(part: ir.Expr) -> ir.Expr:
        if isinstance(part, ir.Call):
            return part._replace(told=False)
        if isinstance(part, ir.Apply) and part.op is Op.TOLD_CELL:
            return part._replace(op=Op.CELL)
        return unmarked(part)

    return rewrite(node, change)


def _everything(kinds: Iterable[s.Kind]) -> Iterator[ir.Expr]:
    return (ir.const(kind.type.many, tuple(range(len(kind.instances)))) for kind in kinds)


def _only_if(condition: ir.Expr, tied: Iterable[ir.Expr]) -> Iterator[ir.Expr]:
    for pieces in tied:
        none = ir.const(pieces.type, ())
        yield pieces if condition == ir.TRUE else ir.apply(Op.IF, pieces.type, condition, pieces, none)


def _filtered(source: ir.Expr, local: ir.Local, test: ir.Expr) -> ir.Expr:
    return (
        source if test == ir.TRUE else ir.Loop(source.type, (source, test, ir.get(local)), Op.FILTER, local)
    )


def _without_total(step: ir.Write | ir.Assign) -> tuple[ir.Expr, ...] | None:
    """The rest of its operands, if it only adds to what it assigns."""
    value = step.args[-1]
    value = value.args[0] if isinstance(value, ir.Apply) and value.op in _STORING else value
    if not (isinstance(value, ir.Apply) and value.op in _GATHERING):
        return None
    total = value.args[0]
    if isinstance(step, ir.Assign):
        is_own = isinstance(total, ir.Get) and total.local is step.local
    else:
        is_own = isinstance(total, ir.Read) and (total.variable, total.args) == (
            step.variable,
            step.args[:-1],
        )
    return (*step.args[:-1], *value.args[1:]) if is_own else None


def _is_of_a_face(variable: s.Variable) -> bool:
    """Or is another secret, or is kept by the compiler for each piece, and so may be one."""
    is_kept = (
        variable.role == "internal" and variable.quiet and any(kind.face_down for kind in variable.index)
    )
    return is_kept or variable.seen_by is not None


def _is_even_handed(loop: ir.For) -> bool:
    """Whether nobody could tell in which order it went through some lookalikes."""
    steps, piece = list(statements(loop.blocks[0])), ir.get(loop.local)
    shuffles = any(isinstance(one, ir.Ask) and one.site and one.site.owner == SHUFFLING for one in steps)
    if shuffles and not any(isinstance(one, ir.For) for one in steps):
        return True  # it is the loop of a `shuffle`
    if any(isinstance(one, ir.Ask | ir.Run | ir.While) for one in steps) or any(
        isinstance(one, ir.Do) and one.op not in _HARMLESS for one in steps
    ):
        return False
    operands: list[ir.Expr] = []
    for step in steps:
        rest = _without_total(step) if isinstance(step, ir.Write | ir.Assign) else None
        if isinstance(step, ir.Assign) and step.local.mutable and rest is None:
            return False
        if isinstance(step, ir.Write) and rest is None and piece not in map(_plain, step.args[:-1]):
            return False
        operands += step.args if rest is None else rest
    nodes, writes = walk(*operands), [step for step in steps if isinstance(step, ir.Write)]
    totals = {step.local for step in steps if isinstance(step, ir.Assign) and step.local.mutable}
    of_others = {
        one.variable for one in nodes if isinstance(one, ir.Read) and piece not in map(_plain, one.args)
    }
    of_others |= reads_through_calls([one for one in nodes if isinstance(one, ir.Call)])
    if any(isinstance(one, ir.Get) and one.local in totals for one in nodes) or any(
        step.variable in of_others for step in writes
    ):
        return False
    # What a face leads to in the open would show the order of the rows.
    is_open = any(ir.does(step, Op.SAY) for step in steps) or not all(
        _is_of_a_face(step.variable) or _is_on_a_face(step.variable) for step in writes
    )
    told = [part for step in steps for part in (step.args[-1:] if isinstance(step, ir.Write) else step.args)]
    return not is_open or not any(map(_is_of_a_face, reads_through_calls(walk(*told))))


def _is_on_a_face(variable: s.Variable) -> bool:
    return any(kind.face_down and variable in kind.face_down.secret for kind in variable.index)


class Ties:
    """Its sets can be worked out just before the statement, each once the last has been put in order."""

    def __init__(self, module: Module) -> None:
        self._module = module
        self._kinds: dict[ir.Function, dict[s.Kind, None]] = {}  # whose order each pure function rests on

    def _in_nodes(self, nodes: Iterable[ir.Expr]) -> dict[s.Kind, None]:
        found: dict[s.Kind, None] = {}
        for node in nodes:
            if isinstance(node, ir.Call):
                found |= self._in_function(node.target)
            elif _goes_in_order(node) and unmarked(node) is node and (kind := node.args[0].type.kind):
                found[kind] = None
        return found

    def _in_block(self, block: Iterable[ir.Statement]) -> dict[s.Kind, None]:
        steps = list(statements(block))
        loops = (one for one in steps if isinstance(one, ir.For) and _is_pieces(one.args[0]))
        uneven = (one.args[0].type.kind for one in loops if not _is_even_handed(one))
        plain = (_plain(part) for step in steps for part in step.args)
        return self._in_nodes(walk(*plain)) | dict.fromkeys(filter(None, uneven))

    def _in_function(self, function: ir.Function) -> dict[s.Kind, None]:
        if function not in self._kinds:
            self._kinds[function] = self._in_block(function.body)
        return self._kinds[function]

    def _in_turn(self, parts: Iterable[ir.Expr], while_they_hold: bool) -> Iterator[ir.Expr]:
        before: ir.Expr = ir.TRUE
        for part in parts:
            yield from _only_if(before, self._of(part))
            before = ir.all_of(before, part if while_they_hold else ir.test(Op.NOT, part))

    def _of_call(self, block: ir.Block, given: Mapping[ir.Local, ir.Expr]) -> Iterator[ir.Expr]:
        for at, step in enumerate(block):
            operands = [substitute(_plain(part), given) for part in step.args[:1]]
            if not (isinstance(step, ir.Assign) or ir.does(step, Op.RETURN)):
                yield from _everything(self._in_block(block[at:]))
                return
            yield from self._in_turn(operands, True)
            if isinstance(step, ir.Assign):
                given = {**given, step.local: operands[0]}

    def _of(self, node: ir.Expr) -> Iterator[ir.Expr]:
        if not self._in_nodes(walk(node)):
            return
        match node:
            case ir.Apply(op=Op.AND | Op.OR):
                yield from self._in_turn(node.args, node.op is Op.AND)
            case ir.Apply(op=Op.IF, args=(test, then, otherwise)):
                yield from self._in_turn((test, then), True)
                yield from _only_if(ir.test(Op.NOT, test), self._of(otherwise))
            case ir.Apply(op=Op.OTHERWISE, args=(maybe, fallback)):
                yield from self._in_turn((ir.test(Op.EQUAL, maybe, ir.NOTHING), fallback), True)
            case ir.Lambda():
                yield from _everything(self._in_nodes(walk(node)))
            case ir.Loop(args=(source, test, element)):
                yield from self._of(source)
                yield from _everything(self._in_nodes(walk(test, element)))
                if _goes_in_order(node):
                    # A search would have stopped before some of its tests.
                    yield (
                        source
                        if node.op is Op.FIND and not is_safe(test)
                        else _filtered(source, node.local, test)
                    )
            case _:
                for part in node.args:
                    yield from self._of(part)
                if isinstance(node, ir.Call):
                    yield from self._of_call(
                        node.target.body, dict(zip(node.target.parameters, node.args, strict=True))
                    )
                elif _goes_in_order(node):
                    yield node.args[0]

    def _of_loop(self, loop: ir.For) -> ir.Expr:
        """Where its body is one `if`, nothing happens unless some member passes at the start."""
        source, (first, *rest) = _plain(loop.args[0]), loop.blocks[0]
        if rest or not isinstance(first, ir.If) or len(first.blocks) > 1:
            return source
        passes = ir.Loop(
            ir.TRUE.type, (source, _plain(first.args[0]), ir.get(loop.local)), Op.EXISTS, loop.local
        )
        return next(_only_if(passes, [source]))

    def of(self, step: ir.Statement) -> Iterator[ir.Expr]:
        """Leaving aside the statements within it."""
        operands = list(map(_plain, step.args))
        if isinstance(step, ir.If):
            yield from self._in_turn(operands, False)
            return
        for part in operands:
            yield from self._of(part)
        if isinstance(step, ir.For) and _is_pieces(step.args[0]) and not _is_even_handed(step):
            yield self._of_loop(step)

    def in_menus(self, phase: ir.Expr) -> Iterator[ir.Expr]:
        assert isinstance(phase, ir.Const)
        kinds: dict[s.Kind, None] = {}
        for action, parts in self._module.actions.items():
            if self._module.program.phases[phase.number] in action.phases:
                for function in filter(None, (parts.allowed, *(one for step in parts.steps for one in step))):
                    kinds |= self._in_function(function)
        return _everything(kinds)
