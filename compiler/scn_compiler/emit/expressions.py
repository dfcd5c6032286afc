"""Lowered expressions as Python. `d` is the game's data."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..program import nodes as n
from ..program import symbols as s
from ..program.nodes import Const, Expr, Local, Op, Over
from ..program.types import TEXT, shown
from .module import Module
from .names import Names

# How tightly Python binds.
LOOSE, OR, AND, NOT, COMPARE, SUM, PRODUCT, SIGN, ATOM = range(9)
_INFIX = {"+": SUM, "-": SUM, **dict.fromkeys(("==", "!=", "<", "<=", ">", ">="), COMPARE)}
_BUILT_IN = {"abs": "abs", "min": "min", "max": "max", "size": "len", "hashed": "frozenset"}
_HELPERS = {
    "stored": "stored",
    "numbers": "numbers",
    "sorted": "as_set",
    "union": "union",
    "difference": "difference",
    "with": "with_member",
    "without": "without_member",
    "share": "share_of",
    "fail": "fail",
    "paced": "paced",
    "paced rule": "paced_rule",
}
_LONGEST_INLINE_SET = 6
_LONGEST_SCANNED_SET = 64
_LARGEST_SAFE_FACTOR = 1_000


class Text(NamedTuple):
    text: str
    binding: int = ATOM


class Expressions:
    """For one function."""

    def __init__(self, module: Module, watcher: str) -> None:
        self.module, self.layout = module, module.layout
        self.names = Names(module.names)
        self._watcher = watcher
        self._in_source = False

    def local(self, local: Local) -> str:
        return self.names.of(local, local.name)

    def value(self, node: Expr, binding: int = LOOSE) -> str:
        found = self._text(node)
        return found.text if found.binding >= binding else f"({found.text})"

    def values(self, nodes: Sequence[Expr], *before: str) -> str:
        return ", ".join([*before, *map(self.value, nodes)])

    def condition(self, node: Expr, binding: int = LOOSE) -> str:
        """Where anything true or false will do."""
        if isinstance(node, Op) and node.word == "filled":
            return self.value(node.args[0], binding)
        if isinstance(node, Op) and node.word in ("and", "or"):
            own = AND if node.word == "and" else OR
            text = f" {node.word} ".join(self.condition(part, own) for part in node.args)
            return text if own >= binding else f"({text})"
        return self.value(node, binding)

    def _text(self, node: Expr) -> Text:
        if isinstance(node, Const):
            if node.type.is_many and len(node.value) > _LONGEST_INLINE_SET:
                return Text(self.module.members(node.type, node.value))
            return Text(text := repr(node.value), SIGN if text[0] == "-" else ATOM)
        if isinstance(node, n.Get):
            return Text(self.local(node.local))
        if isinstance(node, n.Read):
            return Text(self.read(node.variable, self.index(node.variable, node.args)))
        if isinstance(node, n.Call):
            return self._call(node)
        if isinstance(node, Over):
            return Text(self._over(node))
        if isinstance(node, n.Lambda):
            free = len(node.parameters) - len(node.args) + 1
            fixed = [
                f"{self.local(p)}={self.value(a)}"
                for p, a in zip(node.parameters[free:], node.args[1:], strict=True)
            ]
            parameters = ", ".join([*map(self.local, node.parameters[:free]), *fixed])
            return Text(f"lambda {parameters}: {self.value(node.args[0])}", LOOSE)
        return self._operation(node)

    def index(self, variable: s.Variable, indexes: Sequence[Expr]) -> str:
        terms, stride, offset = [], 1, 0
        for kind, index in zip(variable.index[::-1], indexes[::-1], strict=True):
            if isinstance(index, Const) and index.value is not None:
                offset += index.value * stride
            else:
                terms.append(self.value(index, PRODUCT) + (f" * {stride}" if stride > 1 else ""))
            stride *= len(kind.instances)
        return " + ".join(terms[::-1] + [str(offset)] * (offset > 0 or not terms))

    def slot(self, variable: s.Variable, index: str) -> str:
        return f"d[{self.layout.name(variable)}{'' if index == '0' else f' + {index}'}]"

    def first_value(self, variable: s.Variable, index: str) -> str:
        initial = variable.initial or ()
        is_uniform = initial and initial.count(initial[0]) == len(initial)
        return repr(initial[0]) if is_uniform else f"{self.module.first_values(variable)}[{index}]"

    def read(self, variable: s.Variable, index: str) -> str:
        if variable.is_constant:
            return f"{self.module.first_values(variable)}[{index}]"
        if variable in self.layout.sparse:
            return f"d[{self.layout.name(variable)}].get({index}, {self.first_value(variable, index)})"
        return self.slot(variable, index)

    def _call(self, node: n.Call) -> Text:
        told = f", why={self._watcher}" if node.told else ""
        text = f"{self.module.function(node.target)}({self.values(node.args, 'd')}{told})"
        if node.target.cache in self.layout.slots and not node.args and not told:
            kept = f"d[{self.layout.name(node.target.cache)}]"
            return Text(f"{kept}[()] if {kept} else {text}", LOOSE)
        return Text(text)

    def _over(self, node: Over) -> str:
        source, condition, element = node.args
        one, word = self.local(node.local), node.word
        loop = f"for {one} in {self._source(source)}"
        if word == "any":
            return f"any({self.condition(condition)} {loop})"
        loop += "" if condition == n.TRUE else f" if {self.condition(condition, OR)}"
        each = one if word in ("filter", "first", "count") else self.value(element)
        if word in ("join", "chain"):
            part = self.names.of("part", "part")
            each, loop = part, f"{loop} for {part} in {self._source(element)}"
        if word in ("highest", "lowest"):
            best = "max" if word == "highest" else "min"
            return f"{best}([{one} {loop}], key=lambda {one}: {each}, default=None)"
        if word in ("collect", "join", "order"):
            helper = self.module.helper("by_rank" if word == "order" else "as_set")
            return f"{helper}([{f'({each}, {one})' if word == 'order' else each} {loop}])"
        if word in ("min", "max"):
            return f"{word}([{each} {loop}], default=None)"
        if word == "first":
            return f"next(({one} {loop}), None)"
        return f"{ {'count': 'len', 'sum': 'sum'}.get(word, 'tuple') }([{each} {loop}])"

    def _operation(self, node: Op) -> Text:
        word, parts, value = node.word, node.args, self.value
        if word in ("==", "!=") and isinstance(parts[1], Const) and parts[1].value is None:
            return Text(f"{value(parts[0], SUM)} is {'not ' * (word == '!=')}None", COMPARE)
        if word in _INFIX:
            own = _INFIX[word]
            return Text(f"{value(parts[0], SUM)} {word} {value(parts[1], own + 1)}", own)
        if word in _BUILT_IN or word in _HELPERS:
            return Text(f"{_BUILT_IN.get(word) or self.module.helper(_HELPERS[word])}({self.values(parts)})")
        if word in ("and", "or"):
            own = AND if word == "and" else OR
            return Text(f" {word} ".join(value(part, own) for part in parts), own)
        if word in ("*", "/ down", "/ up", "remainder"):
            return self._product(word, *parts)
        match word:
            case "not" if isinstance(parts[0], Op) and parts[0].word == "in":
                return self._membership(parts[0].args[0], parts[0].args[1], negated=True)
            case "not":
                return Text(f"not {self.condition(parts[0], NOT)}", NOT)
            case "negative":
                return Text(f"-{value(parts[0], ATOM)}", SIGN)
            case "if":
                return Text(
                    f"{value(parts[1], OR)} if {self.condition(parts[0], OR)} else {value(parts[2])}", LOOSE
                )
            case "otherwise":
                return self._otherwise(*parts)
            case "the":
                return Text(f"{self.module.helper('present')}({value(parts[0])}, {node.detail!r})")
            case "in":
                return self._membership(parts[0], parts[1])
            case "between":
                if parts[0].type.shape:
                    return Text(f"{self.module.helper('within')}({self.values(parts)})")
                return Text(" <= ".join(value(parts[at], SUM) for at in (1, 0, 2)), COMPARE)
            case "text":
                return Text(" + ".join(map(self._shown, parts)) or "''", SUM)
            case "filled":
                return Text(f"{value(parts[0], SUM)} != ()", COMPARE)
        return Text(self._atom(node))

    def _atom(self, node: Op) -> str:
        parts, value, helper = node.args, self.value, self.module.helper
        match node.word:
            case "set" if len(parts) == 1:
                return (
                    f"{helper('one_or_none')}({value(parts[0])})"
                    if parts[0].type.shape
                    else f"({value(parts[0])},)"
                )
            case "set":
                return f"{helper('as_set')}([{self.values(parts)}])"
            case "record":
                return f"({self.values(parts)}{',' * (len(parts) == 1)})"
            case "append":
                return f"(*{value(parts[0], ATOM)}, {value(parts[1])})"
            case "rest":
                return f"{value(parts[0], ATOM)}[1:]"
            case "item":
                return f"{value(parts[0], ATOM)}[{value(parts[1])}]"
            case "first":
                return f"({value(parts[0], OR)} or (None,))[0]"
            case "lookup":
                return f"{self.module.lookup(node.detail)}.get({value(parts[0])}, {node.detail.default!r})"
            case "holders":
                return f"d[{self.layout.name(('index', node.detail))}].get({value(parts[0])}, ())"
            case "gather":
                return f"{helper('gather')}(d[{self.layout.name(('index', node.detail))}], {value(parts[0])})"
            case "cell":
                return f"{self.module.table(node.detail)}.cell({self.values(parts)})"
            case "told cell":
                return (
                    f"{helper('told_cell')}({self.values(parts, 'g.story', self.module.table(node.detail))})"
                )
            case "at once":
                return f"{value(parts[0], ATOM)}()"
            case "noted":
                return f"{helper('noted')}(d, {node.detail.number})"
            case "unchanged" if node.detail in self.layout.slots:
                return f"{helper('unchanged')}(d, {self.layout.name(node.detail)})"
            case "unchanged":
                return self.module.constant(node.detail, node.detail.name, lambda: "object()")
            case "to move":
                return "g.side_to_move()"
        method, named = node.detail
        plain = len(parts) - len(named)
        given = [
            *map(value, parts[:plain]),
            *(f"{k}={value(v)}" for k, v in zip(named, parts[plain:], strict=True)),
        ]
        return f"BOARD.{method}({', '.join(given)})"

    def _product(self, word: str, left: Expr, right: Expr) -> Text:
        if word == "*":
            if any(
                isinstance(side, Const) and abs(side.value) <= _LARGEST_SAFE_FACTOR for side in (left, right)
            ):
                return Text(f"{self.value(left, PRODUCT)} * {self.value(right, SIGN)}", PRODUCT)
            return Text(f"{self.module.helper('times')}({self.values([left, right])})")
        is_safe = isinstance(right, Const) and right.value
        by = self.value(right, SIGN) if is_safe else f"{self.module.helper('divisor')}({self.value(right)})"
        if word == "/ up":
            return Text(f"-(-{self.value(left, ATOM)} // {by})", SIGN)
        return Text(f"{self.value(left, PRODUCT)} {'%' if word == 'remainder' else '//'} {by}", PRODUCT)

    def _otherwise(self, maybe: Expr, fallback: Expr) -> Text:
        first, second = self.value(maybe, SUM), self.value(fallback, OR)
        if isinstance(maybe, n.Get | n.Read):
            return Text(f"{second} if {first} is None else {first}", LOOSE)
        if self._in_source:
            return Text(f"({self.module.helper('one_or_none')}({first}) or ({second},))[0]")
        found = self.names.of("found", "found")
        return Text(f"{second} if ({found} := {first}) is None else {found}", LOOSE)

    def _source(self, node: Expr) -> str:
        """Python allows no `:=` in what a comprehension goes through."""
        outer, self._in_source = self._in_source, True
        text = self.value(node, OR)
        self._in_source = outer
        return text

    def _membership(self, one: Expr, members: Expr, negated: bool = False) -> Text:
        while isinstance(members, Op) and members.word == "sorted":
            members = members.args[0]
        kind, is_near = (
            members.type.kind,
            isinstance(members, Op) and members.word == "map" and members.detail[0] == "neighbors",
        )
        is_listed = isinstance(members, n.Read) and members.variable.role == "field"
        may_be_long = (
            kind is not None and len(kind.instances) > _LONGEST_SCANNED_SET and not (is_near or is_listed)
        )
        if isinstance(members, Const) and len(members.value) > _LONGEST_INLINE_SET:
            among = str(self.module.hashed(members.type, members.value))
        elif may_be_long and members.type.shape == "set" and not isinstance(members, Const):
            return Text(
                f"{'not ' * negated}{self.module.helper('has')}({self.values([members, one])})",
                NOT if negated else ATOM,
            )
        else:
            among = self.value(members, SUM)
        return Text(f"{self.value(one, SUM)} {'not ' * negated}in {among}", COMPARE)

    def _shown(self, part: Expr) -> str:
        if isinstance(part, Const):
            return repr(shown(part.type, part.value))
        return (
            self.value(part, PRODUCT)
            if part.type == TEXT
            else f"show({self.module.type(part.type)!r}, {self.value(part)})"
        )
