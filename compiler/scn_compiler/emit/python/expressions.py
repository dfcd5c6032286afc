"""Expressions as Python. `d` is the game's data."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from scn_runtime.rationals import Rational

from ...ir import nodes as ir
from ...ir.effects import can_fail
from ...ir.operations import Op
from ...ir.subjects import Cache, Lookup, Terms
from ...program import symbols as s
from ...program.types import RECORD, TEXT, worded
from .literals import Code
from .names import Names
from .namespace import Namespace

# How tightly Python binds.
LOOSE, OR, AND, NOT, COMPARE, SUM, PRODUCT, SIGN, ATOM = range(9)
_INFIX = {
    Op.ADD: ("+", SUM),
    Op.SUBTRACT: ("-", SUM),
    Op.ADD_FRACTIONS: ("+", SUM),
    Op.SUBTRACT_FRACTIONS: ("-", SUM),
    Op.EQUAL: ("==", COMPARE),
    Op.NOT_EQUAL: ("!=", COMPARE),
    Op.LESS: ("<", COMPARE),
    Op.AT_MOST: ("<=", COMPARE),
    Op.GREATER: (">", COMPARE),
    Op.AT_LEAST: (">=", COMPARE),
}
_JOINED = {Op.AND: (" and ", AND), Op.OR: (" or ", OR)}
# {0} and so on are operands, and {args} is all of them. What begins with `$` is in the runtime's `support`.
_ATOMS = {
    Op.ABS: "abs({args})",
    Op.MIN: "min({args})",
    Op.MAX: "max({args})",
    Op.STORED: "$stored({args})",
    Op.STORED_FRACTION: "$stored_fraction({args})",
    Op.DIVIDE: "$quotient({args})",
    Op.ROUND_DOWN: "({0} // 1)",
    Op.ROUND_UP: "(-(-{0} // 1))",
    Op.THE: "$present({args}, {subject})",
    Op.FAIL: "$fail({args})",
    Op.AT_ONCE: "{0}()",
    Op.NUMBERS: "$numbers({args})",
    Op.SET: "$as_set([{args}])",
    Op.SORTED: "$as_set({args})",
    Op.UNION: "$union({args})",
    Op.DIFFERENCE: "$difference({args})",
    Op.WITH: "$with_member({args})",
    Op.WITHOUT: "$without_member({args})",
    Op.SIZE: "len({args})",
    Op.FIRST: "({0} or (None,))[0]",
    Op.HASHED: "frozenset({args})",
    Op.PATH_STRAIGHT: "$straight_path({args})",
    Op.PATH_START: "{0}.sectors[0]",
    Op.PATH_END: "{0}.sectors[-1]",
    Op.PATH_STEPS: "{0}.sectors[1:]",
    Op.PATH_COST: "{0}.cost",
    Op.PATH_LENGTH: "{0}.length",
    Op.ONE_TROOP: "$one_of({args})",
    Op.MUSTER: "$multiplied({args})",
    Op.MERGE: "$merged({args})",
    Op.REDUCE: "$reduced({args})",
    Op.RESTRICT: "$restricted({args})",
    Op.KINDS: "$kinds_in({args})",
    Op.HEADCOUNT: "$headcount({args})",
    Op.COUNT_OF: "$share_of({args})",
    Op.PART_OF: "$is_part({args})",
    Op.PARTS: "$Parts({args})",
    Op.OFFERS: "{0}.__contains__({1})",
    Op.RECORD: "({args})",
    Op.APPEND: "(*{0}, {1})",
    Op.REST: "{0}[1:]",
    Op.KEEP_HIGHEST: "$keep_highest({args})",
    Op.KEEP_LOWEST: "$keep_lowest({args})",
    Op.ITEM: "{0}[{1}]",
    Op.SHARE: "$share_of({args})",
    Op.CELL: "{subject}.cell({args})",
    Op.TOLD_CELL: "$told_cell(d, g.story, {subject}, {args})",
    Op.ON_TABLE: "{subject}.takes({args})",
    Op.IS_LEGAL: "g.is_legal({args})",
    Op.NOTED: "$noted(d, {subject})",
    Op.TO_MOVE: "g.side_to_move()",
    Op.OBSERVE: "{0}.read(d, {subject}, {1})",
    Op.OBSERVE_REVEALED: "{0}.revealed({1})",
    Op.OBSERVE_TEXT: "{0}.shown({1})",
    Op.SPEND: "(work.spend({0}) and {1})",
    Op.SPEND_EACH: "work.each({args})",
    Op.SPEND_ONCE: "(work.once({0}, {1}) and {2})",
    Op.APART: "$apart(lambda work: {args})",
    Op.COUNT_TEXT: "g.count_text({args})",
}
_LOOPS = {
    Op.FIND: "next(({one} {loop}), None)",
    Op.COUNT: "len([{one} {loop}])",
    Op.SUM: "sum([{each} {loop}])",
    Op.SUM_FRACTIONS: "$exact_sum([{each} {loop}])",
    Op.MERGE_ALL: "$all_merged([{each} {loop}])",
    Op.LEAST: "min([{each} {loop}], default=None)",
    Op.GREATEST: "max([{each} {loop}], default=None)",
    Op.LOWEST: "min([{one} {loop}], key=lambda {one}: {each}, default=None)",
    Op.HIGHEST: "max([{one} {loop}], key=lambda {one}: {each}, default=None)",
    Op.FILTER: "tuple([{one} {loop}])",
    Op.COLLECT: "$as_set([{each} {loop}])",
    Op.JOIN: "$as_set([{part} {loop} for {part} in {each}])",
    Op.LIST: "tuple([{each} {loop}])",
    Op.CHAIN: "tuple([{part} {loop} for {part} in {each}])",
    Op.ORDER: "$by_rank([({each}, {one}) {loop}])",
}
_LONGEST_REPEATED = 80  # characters of Python
_LONGEST_INLINE_SET = 6
_LONGEST_SCANNED_SET = 64


class Text(NamedTuple):
    text: str
    binding: int = ATOM


class Expressions:
    """For one function."""

    def __init__(self, space: Namespace, watcher: str) -> None:
        self.space, self.layout = space, space.layout
        self.names = Names(space.names)
        self._watcher = watcher
        self._in_source = False
        space.helpers.update(["Rational", "Several"])  # any constant may be written with these

    def local(self, local: ir.Local) -> str:
        is_scratch = local.span is None and local.name in (ir.SCRATCH_INDEX, ir.SCRATCH_VALUE)
        return self.names.of(local.name if is_scratch else local, local.name)

    def value(self, node: ir.Expr, binding: int = LOOSE) -> str:
        found = self._text(node)
        return found.text if found.binding >= binding else f"({found.text})"

    def values(self, nodes: Sequence[ir.Expr], *before: str) -> str:
        return ", ".join([*before, *[self.value(node) for node in nodes]])

    def condition(self, node: ir.Expr, binding: int = LOOSE) -> str:
        """Where anything true or false will do."""
        if ir.does(node, Op.FILLED):
            return self.value(node.args[0], binding)
        if isinstance(node, ir.Apply) and node.op in _JOINED:
            word, own = _JOINED[node.op]
            text = word.join([self.condition(part, own) for part in node.args])
            return text if own >= binding else f"({text})"
        return self.value(node, binding)

    def filled(self, template: str, node: ir.Apply | ir.Do) -> str:
        """A template, with the node's operands and subject."""
        template, subject = self.space.with_helpers(template), self.space.subject(node.subject)
        if "{args}" in template:
            return template.format(args=self.values(node.args), subject=subject)
        return template.format(*[self.value(part, ATOM) for part in node.args], subject=subject)

    def _text(self, node: ir.Expr) -> Text:
        match node:
            case ir.Const():
                if node.type.base in (TEXT.base, RECORD.base):
                    return Text(self._with_text(node.value))
                if node.type.is_many and len(node.members) > _LONGEST_INLINE_SET:
                    return Text(self.space.members(node.type, node.members))
                if isinstance(value := node.value, Rational):
                    wish = f"{'minus ' * (value < 0)}{abs(value.numerator)} over {value.denominator}"
                    return Text(self.space.constant(value, wish, lambda: repr(value)))
                return Text(text := repr(node.value), SIGN if text[0] == "-" else ATOM)
            case ir.Get():
                return Text(self.local(node.local))
            case ir.Apply():
                return self._operation(node)
            case ir.Read():
                return Text(self._read(node.variable, self.index(node.args)))
            case ir.Call():
                return self._call(node)
            case ir.Loop():
                return Text(self._loop(node))
            case ir.Lambda(
                args=(ir.Apply(op=Op.IN, args=(ir.Get(local=one), ir.Get(local=among))), members),
                parameters=(step, places),
            ) if (one, among) == (step, places):
                return Text(f"{self.value(members, ATOM)}.__contains__")  # a search calls it at every step
            case ir.Lambda():
                free = len(node.parameters) - len(node.args) + 1
                given = zip(node.parameters[free:], node.args[1:], strict=True)
                fixed = [f"{self.local(local)}={self.value(part)}" for local, part in given]
                parameters = ", ".join([*map(self.local, node.parameters[:free]), *fixed])
                return Text(f"lambda {parameters}: {self.value(node.args[0])}", LOOSE)

    def _with_text(self, value: ir.Literal) -> Code:
        if isinstance(value, tuple):
            return Code(repr(tuple(map(self._with_text, value))))
        return self.space.text(value) if isinstance(value, str) else Code(repr(value))

    def index(self, indexes: Sequence[ir.Expr]) -> str:
        return self.value(indexes[0], SUM) if indexes else "0"

    def slot(self, variable: s.Variable, index: str) -> str:
        return f"d[{self.space.slot(variable)}{'' if index == '0' else f' + {index}'}]"

    def first_value(self, variable: s.Variable, index: str) -> str:
        initial = variable.initial or ()
        is_uniform = initial and initial.count(initial[0]) == len(initial)
        return repr(initial[0]) if is_uniform else f"{self.space.first_values(variable)}[{index}]"

    def _read(self, variable: s.Variable, index: str) -> str:
        if variable in self.layout.sparse:
            return f"d[{self.space.slot(variable)}].get({index}, {self.first_value(variable, index)})"
        if variable in self.layout.slots:
            return self.slot(variable, index)
        return f"{self.space.first_values(variable)}[{index}]"

    def _call(self, node: ir.Call) -> Text:
        told, account = f", why={self._watcher}" * node.told, ", work=work" * node.is_counted
        return Text(f"{self.space.function(node.target)}({self.values(node.args, 'd')}{told}{account})")

    def _loop(self, node: ir.Loop) -> str:
        source, condition, element = node.args
        one = self.local(node.local)
        loop = f"for {one} in {self._source(source)}"
        if node.op is Op.EXISTS:
            return f"any({self.condition(condition)} {loop})"
        loop += "" if condition == ir.TRUE else f" if {self.condition(condition, OR)}"
        if node.op in (Op.JOIN, Op.CHAIN):
            part, each = self.names.of("part", "part"), self._source(element)
        else:
            part, each = "", self.value(element)
        return self.space.with_helpers(_LOOPS[node.op]).format(one=one, loop=loop, each=each, part=part)

    def _operation(self, node: ir.Apply) -> Text:
        op, parts, value, helper = node.op, node.args, self.value, self.space.helper
        if op in _INFIX:
            sign, own = _INFIX[op]
            if isinstance(parts[1], ir.Const) and parts[1].value is None:
                sign = {Op.EQUAL: "is", Op.NOT_EQUAL: "is not"}.get(op, sign)
            text = f"{value(parts[0], SUM)} {sign} {value(parts[1], own + 1)}"
            return Text(f"{helper('exact')}({text})") if can_fail(node) else Text(text, own)
        if op in _JOINED:
            word, own = _JOINED[op]
            return Text(word.join([value(part, own) for part in parts]), own)
        if isinstance(node.subject, Terms):
            return Text(self._on_map(node, node.subject))
        match op, parts:
            case Op.NOT, (ir.Apply(op=Op.IN, args=(one, members)),):
                return self._membership(one, members, negated=True)
            case Op.NOT, (inner,):
                return Text(f"not {self.condition(inner, NOT)}", NOT)
            case Op.IN, (one, members):
                return self._membership(one, members)
            case Op.IF, (test, then, otherwise):
                return Text(f"{value(then, OR)} if {self.condition(test, OR)} else {value(otherwise)}", LOOSE)
            case Op.TEXT, _:
                join = helper("phrase" if node.proved else "joined")
                return Text(f"{join}([{', '.join(map(self._shown, parts))}])")
            case Op.FILLED, (members,):
                return Text(f"{value(members, SUM)} != ()", COMPARE)
            case Op.MULTIPLY | Op.DIVIDE_DOWN | Op.DIVIDE_UP | Op.REMAINDER, _:
                return self._product(node)
            case Op.MULTIPLY_FRACTIONS, (left, right):
                text = f"{value(left, PRODUCT)} * {value(right, SIGN)}"
                return Text(text, PRODUCT) if node.proved else Text(f"{helper('exact_product')}({text})")
            case Op.NEGATE, (number,):
                return Text(f"-{value(number, ATOM)}", SIGN)
            case Op.OTHERWISE, (maybe, fallback):
                return self._otherwise(maybe, fallback)
            case Op.BETWEEN, (number, low, high):
                if number.type.shape:
                    return Text(f"{helper('within')}({self.values(parts)})")
                return Text(" <= ".join([value(part, SUM) for part in (low, number, high)]), COMPARE)
            case Op.SET, (one,) if one.type.shape:
                return Text(f"{helper('one_or_none')}({value(one)})")
            case Op.SET | Op.RECORD, (one,):
                return Text(f"({value(one)},)")
            case Op.LOOKUP, (key,):
                lookup = ir.subject(node, Lookup)
                return Text(f"{self.space.lookup(lookup)}.get({value(key)}, {lookup.default!r})")
            case Op.HOLDERS, (key,):
                return Text(f"d[{self.space.index(ir.subject(node, s.Variable))}].get({value(key)}, ())")
            case Op.GATHER, (keys,):
                index = self.space.index(ir.subject(node, s.Variable))
                return Text(f"{helper('gather')}(d[{index}], {value(keys)})")
            case Op.TALLY, _:
                return Text("None")
            case Op.INDEX_OF, (read,):
                return Text(self.index(read.args), SUM)
            case Op.UNCHANGED, _:
                if (cache := ir.subject(node, Cache)) in self.layout.caches:
                    return Text(f"{helper('unchanged')}(d, {self.space.slot(cache)})")
                return Text(self.space.constant(cache, cache.name, lambda: "object()"))
        return Text(self.filled(_ATOMS[op], node))

    def _on_map(self, node: ir.Apply, terms: Terms) -> str:
        plain = len(node.op.row.operands)
        named = zip(terms.names, node.args[plain:], strict=True)
        given = [
            self.values(node.args[:plain]),
            *[f"{term.name.lower()}={self.value(v)}" for term, v in named],
        ]
        return f"BOARD.{node.op.name.removeprefix('MAP_').lower()}({', '.join(given)})"

    def _product(self, node: ir.Apply) -> Text:
        left, right = node.args
        if node.op is Op.MULTIPLY:
            if node.proved:
                return Text(f"{self.value(left, PRODUCT)} * {self.value(right, SIGN)}", PRODUCT)
            return Text(f"{self.space.helper('times')}({self.values(node.args)})")
        by = (
            self.value(right, SIGN) if node.proved else f"{self.space.helper('divisor')}({self.value(right)})"
        )
        if node.op is Op.DIVIDE_UP:
            return Text(f"-(-{self.value(left, ATOM)} // {by})", SIGN)
        return Text(f"{self.value(left, PRODUCT)} {'%' if node.op is Op.REMAINDER else '//'} {by}", PRODUCT)

    def _otherwise(self, maybe: ir.Expr, fallback: ir.Expr) -> Text:
        first, second = self.value(maybe, SUM), self.value(fallback, OR)
        if isinstance(maybe, ir.Get | ir.Read) and len(first) <= _LONGEST_REPEATED:
            return Text(f"{second} if {first} is None else {first}", LOOSE)
        if self._in_source:
            return Text(f"({self.space.helper('one_or_none')}({first}) or ({second},))[0]")
        found = self.names.of("found", "found")
        return Text(f"{second} if ({found} := {first}) is None else {found}", LOOSE)

    def _source(self, node: ir.Expr) -> str:
        """Python allows no `:=` in what a comprehension goes through."""
        outer, self._in_source = self._in_source, True
        text = self.value(node, OR)
        self._in_source = outer
        return text

    def _membership(self, one: ir.Expr, members: ir.Expr, negated: bool = False) -> Text:
        while ir.does(members, Op.SORTED):
            members = members.args[0]
        kind, no = members.type.kind, "not " * negated
        is_listed = isinstance(members, ir.Read) and members.variable.role == "field"
        is_short = is_listed or ir.does(members, Op.MAP_NEIGHBORS) or members.type.shape != "set"
        if isinstance(members, ir.Const):
            is_long = len(members.members) > _LONGEST_INLINE_SET
            among = self.space.hashed(members.type, members.members) if is_long else self.value(members, SUM)
        elif kind and len(kind.instances) > _LONGEST_SCANNED_SET and not is_short:
            text = f"{no}{self.space.helper('is_in')}({self.values([one, members])})"
            return Text(text, NOT if negated else ATOM)
        else:
            among = self.value(members, SUM)
        return Text(f"{self.value(one, SUM)} {no}in {among}", COMPARE)

    def _shown(self, part: ir.Expr) -> str:
        if isinstance(part, ir.Const):
            return self.space.text(worded([(part.type, part.value)]))
        if part.type == TEXT:
            return self.value(part)
        if part.type == TEXT.maybe:
            return f"({self.space.helper('one_or_none')}({self.value(part)}) or ('none',))[0]"
        if part.type.is_many and part.type.one == TEXT:
            return f"{self.space.helper('listed')}({self.value(part)})"
        return f"hole({self.space.type(part.type)!r}, {self.value(part)})"
