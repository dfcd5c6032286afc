"""Turns the library's Python into WebAssembly text.

Every value is a 64-bit word, which wraps round. `//` and `%` go towards zero, and `and` and `or` give 0 or 1.
A name in capitals is a constant, and so is one of `L`. Those of `G` and `P` are words at fixed addresses.
A call of anything outside the library goes to `typed`, the translator of the typed subset.
"""

from __future__ import annotations

import ast
import inspect
import re
from collections.abc import Iterable
from functools import cache, cached_property
from itertools import count
from types import FunctionType, ModuleType
from typing import TYPE_CHECKING, Any

from .library import MODULES, machine

if TYPE_CHECKING:
    from .typed.program import Program

_SIGNS: dict[type, str] = {
    ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.FloorDiv: "div_s", ast.Mod: "rem_s",
    ast.LShift: "shl", ast.RShift: "shr_s", ast.BitAnd: "and", ast.BitOr: "or", ast.BitXor: "xor",
    ast.Eq: "eq", ast.NotEq: "ne", ast.Lt: "lt_s", ast.LtE: "le_s", ast.Gt: "gt_s", ast.GtE: "ge_s",
}  # fmt: skip
# {0} is an operand, and {a} is the first as an address.
_INSTRUCTIONS = {
    "load": "(i64.load {a})",
    "load32": "(i64.load32_u {a})",
    "store": "(i64.store {a} {1})",
    "store32": "(i64.store32 {a} {1})",
    "store8": "(i64.store8 {a} {1})",
    "copy": "(memory.copy (i32.wrap_i64 {0}) (i32.wrap_i64 {1}) (i32.wrap_i64 {2}))",
    "clear": "(memory.fill (i32.wrap_i64 {0}) (i32.const 0) (i32.wrap_i64 {1}))",
    "shift_right": "(i64.shr_u {0} {1})",
    "below": "(i64.extend_i32_u (i64.lt_u {0} {1}))",
    "lowest_bit": "(i64.ctz {0})",
    "rough_root": "(i64.trunc_f64_s (f64.sqrt (f64.convert_i64_s {0})))",
    "call": "(call_indirect (type $any) {1} {2} {3} (i32.wrap_i64 {0}))",
    "host": "(call $host)",
    "trap": "(unreachable)",
}
_LARGEST_INLINED = 70  # nodes of Python
_LARGEST_OFFSET = 1 << 12
_TO_WORD = "(i64.extend_i32_u "


def const(number: int) -> str:
    return f"(i64.const {(number + (1 << 63)) % (1 << 64) - (1 << 63)})"


def as_word(truth: str) -> str:
    return f"{_TO_WORD}{truth})"


def either(truth: str, then: str, otherwise: str) -> str:
    return f"(if (result i64) {truth} (then {then}) (else {otherwise}))"


def as_truth(word: str) -> str:
    return word[len(_TO_WORD) : -1] if word.startswith(_TO_WORD) else f"(i64.ne {word} (i64.const 0))"


class _Source:
    def __init__(self, node: ast.FunctionDef, module: ModuleType) -> None:
        self.name, self.names = node.name, vars(module)
        self.parameters = [one.arg for one in node.args.args]
        self.body = node.body[ast.get_docstring(node) is not None :]
        self.gives = not (isinstance(node.returns, ast.Constant) and node.returns.value is None)
        parts = [
            part for step in self.body for part in ast.walk(step) if isinstance(part, ast.expr | ast.stmt)
        ]
        self.assigned = {
            one.id for one in parts if isinstance(one, ast.Name) and isinstance(one.ctx, ast.Store)
        }
        is_straight = not any(isinstance(part, ast.For | ast.While) for part in parts)
        self._size = len(parts) if is_straight else _LARGEST_INLINED + 1
        self._calls = [ast.unparse(one.func) for one in parts if isinstance(one, ast.Call)]

    @cached_property
    def size(self) -> int:
        """With all that is written out within it. A function that calls itself has a loop."""
        if self._size > _LARGEST_INLINED:
            return self._size
        callees = [_source(name) for name in self._calls if name in _homes()]
        return self._size + sum(one.size for one in callees if one.is_inlined)

    @property
    def is_inlined(self) -> bool:
        return self.size <= _LARGEST_INLINED


@cache
def _homes() -> dict[str, ModuleType]:
    """Of each function of the library."""
    found: dict[str, ModuleType] = {}
    for module in MODULES:
        for name, one in vars(module).items() if module is not machine else ():
            if isinstance(one, FunctionType) and one.__module__ == module.__name__:
                assert name not in found, name
                found[name] = module
    return found


@cache
def _definitions(module: ModuleType) -> dict[str, ast.FunctionDef]:
    nodes = ast.parse(inspect.getsource(module)).body
    return {node.name: node for node in nodes if isinstance(node, ast.FunctionDef)}


@cache
def _source(name: str) -> _Source:
    return _Source(_definitions(_homes()[name])[name], _homes()[name])


class Library:
    """For one module. `addresses` has that of each name of `G` and `P`.

    A game's module exports each `do_` function. A `guest`, which names a file of entries, imports them.
    """

    def __init__(self, addresses: dict[str, int], guest: str = "") -> None:
        self.addresses, self.guest = addresses, guest
        self.called = dict.fromkeys(name for name in _homes() if name.startswith("do_") and not guest)
        self.imported: dict[str, None] = {}
        self.inlined = cache(self._inlined)

    @cached_property
    def typed(self) -> Program:
        from .typed.program import Program

        return Program(self)

    def text(self, functions: list[str]) -> str:
        """Those functions and all that they need. A constant of `L` is written `@NAME`."""
        texts, done = list(functions), 0
        while True:
            if typed := vars(self).get("typed"):
                typed.translate()
            if done == len(self.called):
                return typed.completed(texts) if typed else "\n".join(texts)
            names, done = list(self.called)[done:], len(self.called)
            texts += map(self._function, names)

    def linked(self, functions: list[str], constants: dict[str, int]) -> str:
        return re.sub(r"@(\w+)", lambda found: str(int(constants[found[1]])), self.text(functions))

    def _inlined(self, name: str) -> tuple[str, dict[str, None]]:
        """Its code, which takes its arguments off the stack, and the locals that all its copies share."""
        source, body = _source(name), Body(self, name)
        names, exit = {one: body.local() for one in source.parameters}, body.label()
        translation, (*steps, last) = _Translation(body, source, names, exit), source.body
        if isinstance(last, ast.Return) and last.value:
            code = translation.block(steps) + translation.value(last.value)
        else:
            code = translation.block(source.body) + "(unreachable)" * source.gives
        if f"(br {exit} " in code:
            code = f"(block {exit}{' (result i64)' * source.gives} {code})"
        return "".join(f"(local.set {one})" for one in reversed(names.values())) + code, body.shared

    def _function(self, name: str) -> str:
        source, body = _source(name), Body(self)
        names = {name: body.parameter() for name in source.parameters}
        code = _Translation(body, source, names, None).block(source.body)
        export = f'(export "{name[3:]}")' if name.startswith("do_") else ""
        return body.function(f"${name} {export}", code + "(unreachable)" * source.gives, source.gives)


class Body:
    """The locals and labels of one function of the module."""

    def __init__(self, library: Library, inlined: str = "") -> None:
        """Or of a function of the library that is written out within others."""
        self.library, self._inlined = library, inlined
        self.shared: dict[str, None] = {}
        self._parameters = self._locals = 0
        self._labels = count()

    def parameter(self) -> str:
        self._parameters += 1
        return self.local()

    def local(self) -> str:
        self._locals += 1
        if self._inlined:
            self.shared[name := f"${self._inlined}.{self._locals}"] = None
            return name
        return str(self._locals - 1)

    def label(self) -> str:
        return f"$l{self._inlined}{next(self._labels)}"

    def held(self, code: str) -> tuple[str, str]:
        """What works it out, and what then gives it as often as is needed."""
        if code.startswith("(i64.const ") or (code.startswith("(local.get ") and code.count("(") == 1):
            return "", code
        local = self.local()
        return f"(local.set {local} {code})", f"(local.get {local})"

    def function(self, heading: str, code: str, gives: int = 1) -> str:
        parameters, locals = " i64" * self._parameters, " i64" * (self._locals - self._parameters)
        locals += "".join(f")(local {one} i64" for one in self.shared)
        return f"(func {heading} (param{parameters}) (result{' i64' * gives}) (local{locals})\n {code})"

    def call_typed(self, function: Any, *arguments: str) -> str:
        """Of a function of the typed subset, which takes words and gives one, or nothing."""
        return self.library.typed.called(self, function, list(arguments))[0]

    def call(self, name: str, *arguments: str) -> str:
        """Of a function of the library. One that is small is written out."""
        if self.library.guest and name.startswith("do_"):
            self.library.imported[name] = None
            return f"(call ${name})"
        source = _source(name)
        assert len(arguments) == len(source.parameters), name
        if not source.is_inlined:
            self.library.called[name] = None
            return f"(call ${name} {' '.join(arguments)})"
        code, shared = self.library.inlined(name)
        self.shared |= shared
        return f"(block{' (result i64)' * source.gives} {' '.join(arguments)}{code})"


class _Translation:
    """Of one function of the library. If it is written out within another, `exit` is its label."""

    def __init__(self, body: Body, source: _Source, names: dict[str, str], exit: str | None) -> None:
        self.body, self.source, self.exit = body, source, exit
        self.names = names | {name: body.local() for name in sorted(source.assigned - set(names))}
        self.loops: list[tuple[str, str]] = []  # the labels for `break` and `continue`

    def constant(self, node: ast.expr) -> int | None:
        match node:
            case ast.Constant(value=int(number)):
                return int(number)
            case ast.Name(id=name) if name not in self.names:
                return int(self.source.names[name])
            case ast.Attribute(value=ast.Name(id=owner), attr=name) if owner not in ("G", "P", "L"):
                return int(getattr(self.source.names[owner], name))
        return None

    def typed(self, callee: ast.expr) -> Any:
        """The function that is called, if it is not the library's."""
        if isinstance(callee, ast.Attribute):
            return getattr(self.source.names[ast.unparse(callee.value)], callee.attr)
        found = self.source.names[ast.unparse(callee)]
        return None if found.__module__.startswith(f"{__package__}.library.") else found

    def address(self, node: ast.expr) -> str:
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
            offset = self.constant(node.right)
            if offset is not None and 0 <= offset < _LARGEST_OFFSET:
                return f"offset={offset} (i32.wrap_i64 {self.value(node.left)})"
        return f"(i32.wrap_i64 {self.value(node)})"

    def register(self, node: ast.Attribute) -> str:
        return f"(i32.const {self.body.library.addresses[ast.unparse(node)]})"

    def value(self, node: ast.expr) -> str:
        if (number := self.constant(node)) is not None:
            return const(number)
        match node:
            case ast.Name(id=name):
                return f"(local.get {self.names[name]})"
            case ast.Attribute(value=ast.Name(id="L"), attr=name):
                return f"(i64.const @{name})"
            case ast.Attribute():
                return f"(i64.load {self.register(node)})"
            case ast.BinOp(left=left, op=sign, right=right):
                return f"(i64.{_SIGNS[type(sign)]} {self.value(left)} {self.value(right)})"
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return f"(i64.sub (i64.const 0) {self.value(operand)})"
            case ast.IfExp(test=test, body=then, orelse=otherwise):
                if all(isinstance(one, ast.Name | ast.Constant) for one in (then, otherwise)):
                    return f"(select {self.value(then)} {self.value(otherwise)} {self.truth(test)})"
                return either(self.truth(test), self.value(then), self.value(otherwise))
            case ast.Call(func=ast.Name(id=name), args=arguments) if name in _INSTRUCTIONS:
                template = _INSTRUCTIONS[name]
                if "{a}" not in template:
                    return template.format(*map(self.value, arguments))
                return template.format("", *map(self.value, arguments[1:]), a=self.address(arguments[0]))
            case ast.Call(func=callee, args=arguments) if typed := self.typed(callee):
                return self.body.call_typed(typed, *map(self.value, arguments))
            case ast.Call(func=ast.Name(id=name), args=arguments):
                return self.body.call(self.source.names[name].__name__, *map(self.value, arguments))
        assert isinstance(node, ast.Compare | ast.BoolOp | ast.UnaryOp), ast.unparse(node)
        return as_word(self.truth(node))

    def truth(self, node: ast.expr) -> str:
        match node:
            case ast.Compare(left=left, ops=[sign], comparators=[right]):
                return f"(i64.{_SIGNS[type(sign)]} {self.value(left)} {self.value(right)})"
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return f"(i32.eqz {self.truth(operand)})"
            case ast.BoolOp(op=word, values=parts):
                return joined([self.truth(part) for part in parts], isinstance(word, ast.And))
        return as_truth(self.value(node))

    def assignment(self, target: ast.expr, value: str) -> str:
        if isinstance(target, ast.Attribute):
            return f"(i64.store {self.register(target)} {value})"
        assert isinstance(target, ast.Name)
        return f"(local.set {self.names[target.id]} {value})"

    def block(self, steps: Iterable[ast.stmt]) -> str:
        return "".join(map(self.statement, steps))

    def loop(self, goes_on: str, steps: list[ast.stmt], onward: str = "") -> str:
        after, again, rest = (self.body.label() for _ in range(3))
        self.loops.append((after, rest))
        body = self.block(steps)
        self.loops.pop()
        leave = f"(br_if {after} (i32.eqz {goes_on}))"
        return f"(block {after} (loop {again} {leave} (block {rest} {body}) {onward} (br {again})))"

    def statement(self, step: ast.stmt) -> str:
        match step:
            case ast.Assign(targets=[ast.Tuple(elts=targets)], value=ast.Tuple(elts=values)):
                held = [self.body.local() for _ in values]
                code = [
                    f"(local.set {local} {self.value(one)})" for local, one in zip(held, values, strict=True)
                ]
                code += [
                    self.assignment(one, f"(local.get {local})")
                    for one, local in zip(targets, held, strict=True)
                ]
                return "".join(code)
            case ast.Assign(targets=[first, second], value=value):
                return self.assignment(first, self.value(value)) + self.assignment(second, self.value(first))
            case ast.Assign(targets=[target], value=value):
                return self.assignment(target, self.value(value))
            case ast.AugAssign(target=target, op=sign, value=value):
                return self.assignment(target, self.value(ast.BinOp(target, sign, value)))
            case ast.If(test=test, body=then, orelse=otherwise):
                return f"(if {self.truth(test)} (then {self.block(then)}) (else {self.block(otherwise)}))"
            case ast.While(test=test, body=steps):
                return self.loop(self.truth(test), steps)
            case ast.For(target=ast.Name(id=name), iter=ast.Call(args=given), body=steps):
                ends = [self.value(one) for one in given]
                start, stop, by = (const(0), *ends, const(1)) if len(ends) == 1 else (*ends, const(1))[:3]
                one, end = self.names[name], self.body.local()
                onward = f"(local.set {one} (i64.add (local.get {one}) {by}))"
                goes_on = f"(i64.lt_s (local.get {one}) (local.get {end}))"
                return f"(local.set {one} {start})(local.set {end} {stop})" + self.loop(
                    goes_on, steps, onward
                )
            case ast.Break() | ast.Continue():
                return f"(br {self.loops[-1][isinstance(step, ast.Continue)]})"
            case ast.Return(value=value):
                return (
                    f"({f'br {self.exit}' if self.exit else 'return'} {self.value(value) if value else ''})"
                )
        assert isinstance(step, ast.Expr) and isinstance(step.value, ast.Call), ast.unparse(step)
        callee = self.typed(step.value.func) or self.source.names[ast.unparse(step.value.func)]
        is_void = callee.__annotations__["return"] == "None"
        return self.value(step.value) if is_void else f"(drop {self.value(step.value)})"


def joined(truths: list[str], is_and: bool) -> str:
    """Works out only those that it needs."""
    whole = truths[-1]
    for truth in reversed(truths[:-1]):
        then, otherwise = (whole, "(i32.const 0)") if is_and else ("(i32.const 1)", whole)
        whole = f"(if (result i32) {truth} (then {then}) (else {otherwise}))"
    return whole
