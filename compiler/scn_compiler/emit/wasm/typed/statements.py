"""Statements."""

from __future__ import annotations

import ast
from collections.abc import Iterable
from contextlib import suppress

from scn_runtime.position import located

from . import expressions
from . import types as t
from .calls import field_address
from .containers import extension
from .narrowing import facts, knowing
from .scope import Consumer, Local, Scope
from .sources import Outside
from .types import Sort, Type
from .values import NONE, Value

_LEAVING = (ast.Return, ast.Raise, ast.Continue, ast.Break)


def _are_paired(targets: ast.Tuple, values: ast.Tuple) -> bool:
    has_star = any(isinstance(one, ast.Starred) for one in (*targets.elts, *values.elts))
    return len(targets.elts) == len(values.elts) and not has_star


class Translation(Scope):
    """Of one function."""

    def expression(self, node: ast.expr, wanted: Type | None = None) -> Value:
        return expressions.expression(self, node, wanted)

    def truth(self, node: ast.expr) -> str:
        return expressions.truth(self, node)

    def each(self, node: ast.expr, consumer: Consumer) -> str:
        return expressions.each(self, node, consumer)

    def block(self, steps: Iterable[ast.stmt]) -> str:
        code = []
        for step in steps:
            try:
                code.append(self._statement(step))
            except Outside as error:
                error.place = error.place or f"{self.source.file}:{step.lineno}"
                raise
        return "".join(code)

    def assignment(self, target: ast.expr, value: Value) -> str:
        match target:
            case ast.Name(id="_"):
                return value.code if value.items is not None else f"(drop {value.code})"
            case ast.Name(id=name):
                self.narrowed.pop(name, None)
                local = self.locals.get(name) or self.declare(name, value.type)
                if local.type == t.NONE:
                    local = self.locals[name] = Local(local.name, t.joined(t.NONE, value.type))
                return f"(local.set {local.name} {self.code(value, local.type)})"
            case ast.Tuple(elts=targets) | ast.List(elts=targets):
                has_rest = ast.unparse(targets[-1]) == "*_"
                code, items = self.unpacked(value, len(targets) - has_rest, not has_rest)
                return code + "".join(map(self.assignment, targets, items))
        code, held = self.kept(value)  # Python works the value out before the place
        match target:
            case ast.Attribute(value=owner, attr=name):
                address, type = field_address(self, self.value(owner), name)
                return f"{code}(i64.store {address} {self.code(held, type)})"
            case ast.Subscript(value=owner, slice=index) if not isinstance(index, ast.Slice):
                whole = self.value(owner)
                if whole.type.sort in (Sort.LIST, Sort.DICT):
                    is_list, word = whole.type.sort == Sort.LIST, self.code(held, whole.type.parts[-1])
                    key = self.integer(index) if is_list else self.value(index, whole.type.parts[0]).code
                    return code + self.call("list_put" if is_list else "dict_put", whole.code, key, word)
        raise Outside(f"`{ast.unparse(target)}` cannot be assigned to")

    def _assignments(self, targets: list[ast.expr], node: ast.expr) -> str:
        first = targets[0]
        if isinstance(first, ast.Tuple) and isinstance(node, ast.Tuple) and _are_paired(first, node):
            hints = [expressions.wanted_by(self, one) for one in first.elts]
            value = self.loose(list(map(self.expression, node.elts, hints)))
        else:
            value = self.expression(node, expressions.wanted_by(self, first))
        code, held = self.kept(value) if targets[1:] else ("", value)
        return code + "".join(self.assignment(one, held) for one in targets)

    def _settled(self, node: ast.expr) -> tuple[str, ast.expr]:
        """So that it is worked out only once."""
        if isinstance(node, ast.Name | ast.Constant):
            return "", node
        value = self.value(node)
        name = f"held {len(self.locals)}"
        return f"(local.set {self.declare(name, value.type).name} {value.code})", ast.Name(name)

    def _augmented(self, step: ast.AugAssign) -> str:
        code, target = "", step.target
        if isinstance(target, ast.Attribute):
            code, owner = self._settled(target.value)
            target = ast.Attribute(owner, target.attr)
        elif isinstance(target, ast.Subscript):
            (code, owner), (more, index) = self._settled(target.value), self._settled(target.slice)
            code, target = code + more, ast.Subscript(owner, index)
        old = self.value(target)
        if old.type.sort == Sort.LIST and isinstance(step.op, ast.Add):
            return code + extension(self, old, step.value)
        if old.type.sort in t.POINTERS:
            raise Outside(f"this operator does not take `{old.type}`")
        return code + self.assignment(target, self.expression(ast.BinOp(target, step.op, step.value)))

    def _if(self, step: ast.If) -> str:
        test = self.truth(step.test)
        with knowing(self, step.test, True):
            then = self.block(step.body)
        with knowing(self, step.test, False):
            otherwise = self.block(step.orelse)
        if isinstance(step.body[-1], _LEAVING) and not step.orelse:
            self.narrowed |= facts(self, step.test, False)
        return f"(if {test} (then {then}) (else {otherwise}))"

    def _pass_of(self, steps: list[ast.stmt], done: str) -> str:
        self.loops.append((done, onward := self.body.label()))
        code = self.block(steps)
        self.loops.pop()
        return f"(block {onward} {code})"

    def _loop(self, step: ast.For | ast.While) -> str:
        done = self.body.label()
        if isinstance(step, ast.For):
            code = self.each(
                step.iter, lambda one: self.assignment(step.target, one) + self._pass_of(step.body, done)
            )
        else:
            again, test = self.body.label(), self.truth(step.test)
            with knowing(self, step.test, True):
                code = f"(loop {again} (if {test} (then {self._pass_of(step.body, done)} (br {again}))))"
        return f"(block {done} {code}{self.block(step.orelse)})"

    def _return(self, node: ast.expr | None) -> str:
        leave = f"br {self.exit}" if self.exit else "return"
        if self.consumer or self.result == t.NONE:
            return (f"(drop {self.value(node).code})" if node else "") + f"({leave})"
        if node is None:
            return f"({leave} {NONE})"
        value = self.converted(self.expression(node, self.result), self.result)
        code, items = self.unpacked(value, len(self.result.parts)) if self.spreads else ("", [value])
        return f"{code}({leave} {' '.join(self.word(one).code for one in items)})"

    def _yielded(self, value: Value) -> str:
        assert self.consumer is not None
        return self.consumer(self.converted(value, self.result.parts[0]))

    def _statement(self, step: ast.stmt) -> str:
        match step:
            case ast.Assign(targets=targets, value=value):
                return self._assignments(targets, value)
            case ast.AnnAssign(target=target, annotation=annotation, value=value):
                if isinstance(target, ast.Name) and target.id not in self.locals:
                    self.declare(target.id, self.annotated(annotation))
                return self._assignments([target], value) if value else ""
            case ast.AugAssign():
                return self._augmented(step)
            case ast.If():
                return self._if(step)
            case ast.For() | ast.While():
                return self._loop(step)
            case ast.Break() | ast.Continue():
                return f"(br {self.loops[-1][isinstance(step, ast.Continue)]})"
            case ast.Return(value=value):
                return self._return(value)
            case ast.Expr(value=ast.Yield(value=ast.expr() as value)):
                return self._yielded(self.expression(value, self.result.parts[0]))
            case ast.Expr(value=ast.YieldFrom(value=value)):
                return self.each(value, self._yielded)
            case ast.Expr(value=value):
                return self.assignment(ast.Name("_"), self.expression(value))
            case ast.Delete(targets=[ast.Subscript(value=owner, slice=index)]):
                whole = self.value(owner)
                if whole.type.sort == Sort.DICT:
                    return self.call("dict_delete", whole.code, self.value(index, whole.type.parts[0]).code)
                return self._statement(ast.Expr(ast.Call(ast.Attribute(owner, "pop"), [index], [])))
            case ast.Assert(test=test):
                code = f"(if (i32.eqz {self.truth(test)}) (then (unreachable)))"
                self.narrowed |= facts(self, test, True)
                return code
            case ast.Raise():
                return "(unreachable)"
            case ast.Pass():
                return ""
            # Every failure is a trap, after which CPython runs the whole entry again, handlers and all.
            case ast.Try(body=steps, orelse=otherwise, finalbody=[]):
                return self.block([*steps, *otherwise])
            case ast.With(items=[ast.withitem(context_expr=ast.Call(func=manager))], body=steps) if (
                self.static(manager) in (suppress, located)
            ):
                return self.block(steps)
        raise Outside(f"`{ast.unparse(step).splitlines()[0]:.40}` is not in the subset")
