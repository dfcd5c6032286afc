"""In a game of many pieces, makes a rule about one of them look only at what is near it.

A test of a wide set becomes a look-up, and a value that takes such a set gets a variant that does not.
What goes through every piece still builds its sets, once for them all. It comes before work is counted.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import replace

from ...ir import nodes as ir
from ...ir.effects import is_idle, is_safe, may_be_none
from ...ir.module import ActionParts, Module
from ...ir.operations import Form, Op
from ...ir.subjects import Term, Terms
from ...ir.traversal import expressions, free_locals, statements, substitute, walk, with_args
from ...program import symbols as s
from ...program.types import BOOL, Type
from ..summary import summarise
from .breadth import Breadth
from .fusion import is_simple
from .inversion import Inverter, NotInvertible, if_present
from .propagation import without_unused

Unbuilt = dict[ir.Local, ir.Expr]  # names for wide sets, each in terms of no other
_LARGEST_UNBUILT = 300  # nodes
_MOST_VARIANTS = 5_000


class _Template:
    """Takes the plain operands out of wide sets, so that those of one form share a function."""

    def __init__(self, breadth: Breadth, shared: dict[tuple[int, Type], ir.Local]) -> None:
        self._breadth, self._shared = breadth, shared
        self.operands: dict[ir.Expr, ir.Local] = {}

    def of(self, node: ir.Expr, bound: frozenset[ir.Local] = frozenset()) -> ir.Expr:
        if isinstance(node, ir.Const):
            return node
        is_plain = not isinstance(node, ir.Lambda) and not any(map(self._breadth.is_broad, walk(node)))
        if is_plain and bound.isdisjoint(free_locals(node)) and is_safe(node):
            type = node.type.maybe if not node.type.shape and may_be_none(node) else node.type
            local = self._shared.setdefault((len(self.operands), type), ir.Local("given", type))
            return ir.Get(node.type, (), self.operands.setdefault(node._replace(type=type), local))
        if isinstance(node, ir.Loop | ir.Lambda):
            bound |= {node.local} if isinstance(node, ir.Loop) else set(node.parameters)
        return with_args(node, [self.of(part, bound) for part in node.args])


class Localiser:
    """Takes each function after those that it calls."""

    def __init__(self, module: Module) -> None:
        self.module, self.breadth = module, Breadth(module)
        self._made: dict[Hashable, ir.Function | None] = {}
        self._shared: dict[tuple[int, Type], ir.Local] = {}

    def inverter(self) -> Inverter:
        return Inverter(self.module, self.breadth)

    def unbuilt_in(self, function: ir.Function) -> Unbuilt:
        steps, found = list(statements(function.body)), Unbuilt()
        if function.acts or any(isinstance(step, ir.Write) for step in steps):
            return found
        assignments = [step for step in steps if isinstance(step, ir.Assign)]
        counts = Counter([*function.parameters, *(step.local for step in assignments)])
        for step in assignments:
            value = substitute(step.args[0], found)
            is_steady = all(counts[local] < 2 for local in (step.local, *free_locals(value)))
            if is_steady and self.breadth.is_wide(value) and len(walk(value)) <= _LARGEST_UNBUILT:
                found[step.local] = value
        return found

    def localise(self, function: ir.Function) -> bool:
        """In place. Gives whether anything changed."""
        body = self._block(function.body, _Rewriter(self, function))
        if body == function.body:
            return False
        function.body = without_unused(body)
        summarise(function)
        return True

    def _block(self, block: ir.Block, rewriter: _Rewriter) -> ir.Block:
        done = []
        for step in block:
            is_probe = isinstance(step, ir.Do) and step.op.row.form is Form.FLOW
            if not (is_probe or rewriter.sweeps(step)):
                step = with_args(step, map(rewriter.expression, step.args))
                step = step._replace(blocks=tuple(self._block(inner, rewriter) for inner in step.blocks))
            done.append(step)
        return tuple(done)

    def variant(self, function: ir.Function) -> ir.Function:
        """Of a pure function, for a call that is not made of every piece. It may be the same one."""
        if function not in self._made:
            copy = replace(function, name=f"{function.name} nearby")
            is_left = function.is_plain or function in self.module.lookups
            self._made[function] = copy if not is_left and self.localise(copy) else None
        return self._made[function] or function

    def specialised(self, call: ir.Call, wide: Unbuilt) -> ir.Call | None:
        """The call of a variant that never builds these arguments, if there can be one."""
        function, template = call.target, _Template(self.breadth, self._shared)
        sets = tuple(ir.Assign(function.span, (template.of(one),), local) for local, one in wide.items())
        kept = {p: one for p, one in zip(function.parameters, call.args, strict=True) if p not in wide}
        if (function, sets) not in self._made and len(self._made) < _MOST_VARIANTS:
            copy = replace(function, name=f"{function.name} nearby", body=(*sets, *function.body))
            copy.parameters = (*kept, *template.operands.values())
            is_changed = not function.is_plain and self.localise(copy)
            used = {node.local for node in expressions(copy.body) if isinstance(node, ir.Get)}
            self._made[function, sets] = copy if is_changed and used.isdisjoint(wide) else None
        made = self._made.get((function, sets))
        return call._replace(args=(*kept.values(), *template.operands), target=made) if made else None

    def lookup(self, members: ir.Expr, at: ir.Function) -> Callable[[ir.Expr], ir.Expr]:
        """Makes tests of whether something is in a wide set."""
        template = _Template(self.breadth, self._shared)
        form = template.of(members)
        if form not in self._made:
            self._made[form], one = None, ir.Local("sought", members.type.one)
            name = form.target.name if isinstance(form, ir.Call) else "set"
            body = (ir.Do(at.span, (self.inverter().has(form, ir.get(one)),), Op.RETURN),)
            made = ir.Function(f"is in {name}", at.span, (one, *template.operands.values()), body)
            self.localise(made)
            summarise(made)
            self.module.lookups.add(made)
            self._made[form] = made
        if (function := self._made[form]) is None:
            raise NotInvertible
        return lambda one: ir.Call(BOOL, (one, *template.operands), function, at.span)


class _Rewriter:
    """For one function."""

    def __init__(self, localiser: Localiser, function: ir.Function) -> None:
        self._localiser, self._breadth, self._function = localiser, localiser.breadth, function
        self._unbuilt = localiser.unbuilt_in(function)

    def sweeps(self, node: ir.Expr | ir.Statement) -> bool:
        return self._breadth.sweeps(node, self._unbuilt)

    def _is_broad(self, node: ir.Expr) -> bool:
        return self._breadth.is_broad(node, self._unbuilt)

    def _wide(self, node: ir.Expr) -> ir.Expr | None:
        whole = substitute(node, self._unbuilt) if self._is_broad(node) else None
        return whole if whole and self._breadth.is_wide(whole) else None

    def expression(self, node: ir.Expr) -> ir.Expr:
        if not (node.args or isinstance(node, ir.Call)) or self._is_broad(node):
            return node
        with suppress(NotInvertible):
            node = self._inverted(node)
        if self.sweeps(node):
            return node
        return (
            self._call(node)
            if isinstance(node, ir.Call)
            else with_args(node, map(self.expression, node.args))
        )

    def _call(self, node: ir.Call) -> ir.Expr:
        given = zip(node.target.parameters, map(self._wide, node.args), strict=True)
        wide = {local: one for local, one in given if one}
        node = with_args(node, map(self.expression, node.args))
        made = self._localiser.specialised(node, wide) if wide else None
        return made or node._replace(target=self._localiser.variant(node.target))

    def _any(self, members: ir.Expr, loop: ir.Loop | None = None) -> ir.Expr:
        def test(one: ir.Expr) -> ir.Expr:
            return substitute(loop.args[1], {loop.local: one}) if loop else ir.TRUE

        found = self._localiser.inverter().has_any(members, test)
        if isinstance(found, ir.Loop):  # it will soon stop, so it had better build nothing
            return with_args(found, (found.args[0], *map(self.expression, found.args[1:])))
        return found

    def _inverted(self, node: ir.Expr) -> ir.Expr:
        lookup, function = self._localiser.lookup, self._function
        match node:
            case ir.Apply(op=Op.IN, args=(one, members)) if wide := self._wide(members):
                if is_simple(one) or not one.type.shape:
                    return if_present(one, lookup(wide, function))
            case ir.Apply(op=Op.FILLED, args=(members,)) if wide := self._wide(members):
                return self._any(wide)
            case ir.Loop(op=Op.EXISTS, args=(members, test, _)) if wide := self._wide(members):
                return self._any(wide, node) if is_idle(test) else node
            case ir.Apply(op=Op.DIFFERENCE, args=(kept, members)) if wide := self._wide(members):
                local = ir.Local("one", members.type.one)
                is_kept = ir.test(Op.NOT, lookup(wide, function)(ir.get(local)))
                return ir.Loop(node.type, (kept, is_kept, ir.get(local)), Op.FILTER, local)
            case ir.Apply(op=Op.MAP_PATH_COST, args=(starts, goals, *terms)) if wide := self._wide(goals):
                if is_idle(starts, *(term for term in terms if not isinstance(term, ir.Lambda))):
                    local = ir.Local("to", goals.type.one)
                    rule = ir.Lambda(BOOL, (lookup(wide, function)(ir.get(local)),), (local,))
                    names = Terms((*ir.subject(node, Terms).names, Term.GOAL))
                    search = node._replace(
                        args=(starts, ir.const(goals.type, ()), *terms, rule), subject=names
                    )
                    return ir.apply(
                        Op.IF, node.type, self._any(wide), search, ir.const(node.type.maybe, None)
                    )
        return node


def _called(function: ir.Function | None, given: tuple[ir.Local, ...]) -> ir.Expr:
    if function is None:
        return ir.TRUE
    results = (part for step in statements(function.body) if ir.does(step, Op.RETURN) for part in step.args)
    return ir.Call(next(results, ir.TRUE).type, tuple(map(ir.get, given)), function, function.span)


def add_shortcuts(localiser: Localiser, action: s.Action, parts: ActionParts) -> None:
    """Tests of one answer, and of whether there is any, that do not list all its first arguments."""
    given, span = action.named(0), parts.effect.span
    offers = [_called(candidates, given[:at]) for at, (candidates, _) in enumerate(parts.steps)]
    if not offers or not localiser.breadth.is_wide(offers[0]) or not all(one.type.is_many for one in offers):
        return
    allowed, tests = _called(parts.allowed, ()), list[ir.Expr]()
    for at, (_, allows) in enumerate(parts.steps):
        tests += ir.test(Op.IN, ir.get(given[at]), offers[at]), _called(allows, given[: at + 1])
    wanted = {"accepts": (given, ir.all_of(allowed, *tests))}
    if len(given) == 1 and is_idle(tests[1]):
        any_passes = ir.Loop(BOOL, (offers[0], tests[1], ir.TRUE), Op.EXISTS, given[0])
        wanted["is open"] = (), ir.all_of(allowed, any_passes)
    for purpose, (parameters, test) in wanted.items():
        function = ir.Function(
            f"{action.name} {purpose}", span, parameters, (ir.Do(span, (test,), Op.RETURN),)
        )
        if localiser.localise(function):
            localiser.module.entries[action, purpose] = function
