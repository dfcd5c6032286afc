"""Rewrites that make play faster and change nothing in it: inlining, unrolling, fusing and indexing."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator

from ..program import nodes as n
from ..program.folding import fold
from ..program.nodes import Block, Const, Expr, Local, Op, Over, Statement
from ..program.types import BOOL, INT
from .effects import is_safe
from .form import Function, Lookup, Lowered

_LARGEST_INLINED = 30  # nodes
_LARGEST_UNROLLED = 200
_LONGEST_UNROLLED = 9  # members
_SHORTEST_INDEXED = 12
_USUAL_KEYS = 6  # in a set that a field is looked for in


def _size(expression: Expr) -> int:
    return sum(1 for _ in n.walk(expression))


def _is_simple(expression: Expr) -> bool:
    """Cheap enough to work out again."""
    return isinstance(expression, Const | n.Get) or (
        isinstance(expression, n.Read) and not any(a.args for a in expression.args)
    )


def _renamed(expression: Expr, told: bool) -> Expr:
    """With binders of its own, so that two copies can nest."""

    def change(node: Expr) -> Expr:
        if isinstance(node, Over):
            local = Local(node.local.name, node.local.type)
            inner = tuple(n.substitute(part, {node.local: n.get(local)}) for part in node.args[1:])
            return node._replace(args=(node.args[0], *inner), local=local)
        return node._replace(told=False) if isinstance(node, n.Call) and not told else node

    return n.rewrite(expression, change)


class Optimiser:
    """Takes each function after those that it calls."""

    def __init__(self, lowered: Lowered) -> None:
        self._lowered = lowered
        self._inlinable: dict[Function, Expr] = {}
        self._lookups: dict[object, Lookup] = {}

    def optimise(self, body: Block) -> Block:
        return n.rewrite_block(body, self._statement)

    def offer(self, function: Function) -> None:
        """What can fail stays a call, so that a failure names its own line."""
        match function.body:
            case (n.Do(word="return", args=(result,)),) if not (
                function.acts or function.cache or function.may_fail
            ):
                if _size(result) <= _LARGEST_INLINED and not any(
                    isinstance(node, n.Lambda) for node in n.walk(result)
                ):
                    self._inlinable[function] = result

    def _statement(self, step: Statement) -> Iterable[Statement]:
        step = step._replace(args=tuple([self._all(part) for part in step.args]))
        match step:
            case n.For(args=(Const() as source,), blocks=((n.If(args=(test,), blocks=(inner,)) as only,),)):
                if not any(
                    isinstance(one, n.Write | n.Run | n.Ask) for one in n.statements(inner)
                ) and not any(local.mutable for local in n.free_locals(test)):
                    narrowed = self._indexed(
                        Over(source.type, (source, test, n.get(step.local)), "filter", step.local)
                    )
                    rest = only._replace(args=narrowed.args[1:2])
                    return [step._replace(args=narrowed.args[:1], blocks=((rest,),))]
        return [step]

    def _all(self, expression: Expr) -> Expr:
        return n.rewrite(expression, self._one)

    def _one(self, node: Expr) -> Expr:
        if isinstance(node, n.Call):
            return self._inlined(node)
        if isinstance(node, Over):
            node = self._indexed(self._fused(node))
            return self._unrolled(node) or _plainer(node)
        node = fold(node)
        return self._without_set(node) if isinstance(node, Op) else node

    def _inlined(self, node: n.Call) -> Expr:
        result = self._inlinable.get(node.target)
        if result is None:
            return node
        values = dict(zip(node.target.parameters, node.args, strict=True))
        uses = Counter(part.local for part in n.walk(result) if isinstance(part, n.Get))
        has_loop = any(isinstance(part, Over) for part in n.walk(result))
        for local, argument in values.items():
            is_told = any(isinstance(part, n.Call) and part.told for part in n.walk(argument))
            if not _is_simple(argument) and (uses[local] > 1 or has_loop or is_told or not is_safe(argument)):
                return node
        return self._all(n.substitute(_renamed(result, node.told), values))._replace(type=node.type)

    def _fused(self, node: Over) -> Over:
        """A loop over a filtered set does the filtering itself."""
        source, condition, element = node.args
        if isinstance(source, Over) and source.word == "filter":
            first = n.substitute(source.args[1], {source.local: n.get(node.local)})
            return node._replace(args=(source.args[0], n.all_of([first, condition]), element))
        return node

    def _without_set(self, node: Op) -> Expr:
        """Answers a question about a set without building it."""
        match node.word, node.args:
            case (("filled" | "size" | "first"), (Over(word="filter") as inner,)):
                word = {"filled": "any", "size": "count"}.get(node.word, node.word)
                return self._one(inner._replace(type=node.type, word=word))
            case "in", (one, Over(word="filter", args=(source, condition, _)) as inner) if (
                _is_simple(one) and not one.type.shape
            ):
                if source.type.shape == "set":
                    return self._all(
                        n.all_of([n.test("in", one, source), n.substitute(condition, {inner.local: one})])
                    )
            case "in", (n.Get() as one, Const(value=members)) if (
                one.type.kind and one.local.type == one.type == one.type.one
            ):
                if (
                    len(members) == len(one.type.kind.instances)
                    and one.type.kind is not self._lowered.program.attribute
                ):
                    return n.TRUE
        return node

    def _unrolled(self, node: Over) -> Expr | None:
        source, condition, element = node.args
        if not isinstance(source, Const) or node.word not in ("any", "count", "sum"):
            return None
        if (
            len(source.value) > _LONGEST_UNROLLED
            or len(source.value) * (_size(condition) + _size(element)) > _LARGEST_UNROLLED
        ):
            return None
        parts = []
        for member in source.value:
            values = {node.local: Const(node.local.type, member)}
            part = n.substitute(condition, values)
            if node.word != "any":
                amount = n.substitute(element, values) if node.word == "sum" else n.number(1)
                part = n.op("if", node.type, part, amount, Const(node.type, 0))
            parts.append(self._all(part))
        if sum(map(_size, parts)) > _LARGEST_UNROLLED:
            return None
        if node.word == "any":
            return fold(n.test("or", *parts)) if parts else n.FALSE
        total: Expr = Const(node.type, 0)
        for part in parts:
            total = fold(n.op("+", node.type, total, part))
        return total

    def _indexed(self, node: Over) -> Over:
        """`u in units where u.at == s` asks an index who is at `s`."""
        source, condition, element = node.args
        kind, tests = node.local.type.kind, n.conjuncts(condition)
        if (
            not isinstance(source, Const)
            or kind is None
            or len(source.value) < _SHORTEST_INDEXED
            or source.type.shape != "set"
        ):
            return node
        found = [
            (read, at, key, is_set)
            for at, test in enumerate(tests)
            for read, key, is_set in _keys(test, node.local)
            if at == 0 or is_safe(key)
        ]
        found = [one for one in found if not (one[3] and one[0].variable.is_constant)]
        if not found:
            return node
        read, at, key, is_set = max(found, key=lambda one: _spread(one[0]) / (_USUAL_KEYS if one[3] else 1))
        rest, variable = [*tests[:at], *tests[at + 1 :]], read.variable
        if variable.is_constant:
            lookup = self._lookup(read, source)
            members = (
                Const(source.type, lookup.entries.get(key.value, ()))
                if isinstance(key, Const)
                else Op(source.type, (key,), "lookup", lookup)
            )
        else:
            members = Op(source.type, (key,), "gather" if is_set else "holders", variable)
            if variable not in self._lowered.indexed:
                self._lowered.indexed.append(variable)
            if len(source.value) < len(kind.instances):
                rest.insert(0, n.test("in", n.get(node.local), source))
        return node._replace(args=(members, n.all_of(rest), element))

    def _lookup(self, read: n.Read, source: Const) -> Lookup:
        variable, which = read.variable, (read.variable, source.value)
        if which not in self._lookups:
            members: dict[object, list[int]] = {}
            for one in source.value:
                members.setdefault((variable.initial or ())[one], []).append(one)
            entries = {value: tuple(ones) for value, ones in members.items()}
            self._lookups[which] = Lookup(f"{variable.index[0].name} by {variable.name}", entries, ())
        return self._lookups[which]


def _spread(read: n.Read) -> int:
    """How many values a field can have. The more, the fewer instances share each."""
    return len(read.type.kind.instances) if read.type.kind else 2 if read.type == BOOL else 6


def _keys(test: Expr, local: Local) -> Iterator[tuple[n.Read, Expr, bool]]:
    """The field of `local` that a test pins down, the value or values wanted, and whether they are a set."""
    if isinstance(test, n.Read):
        test = n.test("==", test, n.TRUE)
    if isinstance(test, Op) and test.word in ("==", "in"):
        for read, key in (test.args, test.args[::-1]) if test.word == "==" else (test.args,):
            is_field = (
                isinstance(read, n.Read)
                and len(read.args) == 1
                and getattr(read.args[0], "local", None) is local
            )
            if (
                isinstance(read, n.Read)
                and is_field
                and isinstance(read.args[0], n.Get)
                and not read.type.is_many
            ):
                # An index on the state of every hex would cost more to copy than it saves.
                is_vast = not read.variable.is_constant and read.variable.size > 2_000
                if (
                    local not in n.free_locals(key)
                    and not is_vast
                    and (test.word == "==" or key.type.shape == "set")
                ):
                    yield read, key, test.word == "in"


def _plainer(node: Over) -> Expr:
    source, condition, _ = node.args
    if condition != n.TRUE or node.word not in ("any", "count", "first", "filter"):
        return node
    words = {"any": ("filled", BOOL), "count": ("size", INT), "first": ("first", node.type)}
    return fold(n.op(*words[node.word], source)) if node.word in words else source
