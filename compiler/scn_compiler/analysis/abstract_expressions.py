"""Abstract interpretation of expressions: what one could come to, and what follows if it is true or false."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable
from math import inf

from ..program import nodes as n
from ..program import symbols as s
from ..program.nodes import Call, Const, Expr, Get, Local, Op, Over, Read
from ..program.operations import Aggregate, Operator
from ..program.types import BOOL, FRACTION, Type
from . import abstract_values as av
from .abstract_store import Cells
from .abstract_values import COMPARISONS, NEVER, AbstractValue, between, join, join_all, meet

# Of each local, and by number of the expressions that have been tested since the game last changed.
Known = dict[Local | int, AbstractValue]
Branches = tuple[Known | None, Known | None]  # if true and if false. None where that cannot be
# Each sort of result that a value may give, and the arguments for which it may give it.
Exits = list[tuple[AbstractValue, tuple[AbstractValue, ...]]]

_TESTS = frozenset(
    [
        *COMPARISONS,
        Operator.NOT,
        Operator.AND,
        Operator.OR,
        Operator.IN,
        Operator.BETWEEN,
        Aggregate.ANY,
        Operator.FILLED,
    ]
)
_ARITHMETIC = frozenset(
    [
        Operator.ADD,
        Operator.SUBTRACT,
        Operator.MULTIPLY,
        Operator.DIVIDE,
        Operator.ROUND_DOWN,
        Operator.ROUND_UP,
        Operator.DIVIDE_DOWN,
        Operator.DIVIDE_UP,
        Operator.NEGATE,
        Operator.ABS,
        Operator.REMAINDER,
        Operator.MIN,
        Operator.MAX,
    ]
)
_OF_SETS = frozenset(
    [
        Operator.SET,
        Operator.NUMBERS,
        Operator.UNION,
        Operator.WITH,
        Operator.APPEND,
        Operator.DIFFERENCE,
        Operator.WITHOUT,
    ]
)
_OPAQUE = ("group", "offer")
_SETS = ("set", "list")
_NOT_NARROWED = frozenset([*_SETS, *_OPAQUE])
# Looking a member of an enum up takes as long as a call.
_NOT, _AND, _OR, _IF, _POINTS = Operator.NOT, Operator.AND, Operator.OR, Operator.IF, Operator.POINTS
_ANY_GROUP = AbstractValue(-1)
_COUNTS = (Operator.HEADCOUNT, Operator.COUNT_OF, Operator.PATH_COST, Operator.PATH_LENGTH)
_UNWRITTEN = (Operator.THE, Operator.STORED, Operator.REVEAL)
_WITH_A_SPAN = (Operator.IN_FORCE, Operator.APPLY)
_MASKS = [AbstractValue(mask) for mask in range(8)]
_PICKING = (Aggregate.FIRST, Aggregate.HIGHEST, Aggregate.LOWEST)
_UNCHANGED = (*_UNWRITTEN, Operator.SORTED)


class OutOfBudget(Exception):
    """Nothing is proved of rules that take this long to follow. The budget counts steps, never seconds."""


def either(branches: Iterable[Known | None]) -> Known | None:
    found = None
    for known in branches:
        if found is None or known is None or found is known:
            found = known if found is None else found
        else:
            found = {key: join(value, known[key]) for key, value in found.items() if key in known}
    return found


def after_change(known: Known) -> Known:
    return {key: value for key, value in known.items() if type(key) is Local}


def bound(known: Known, local: Local, value: AbstractValue) -> Known:
    return {**(after_change(known) if local in known else known), local: value}


def _most(type: Type, members: AbstractValue) -> float:
    return inf if type.shape == "list" or type.base == FRACTION.base else members.size


class ExpressionInterpreter(ABC):
    """Knows the operations of the language. What the game's own state and values could be is left open."""

    def __init__(self, effort: int, excused: frozenset[int]) -> None:
        self.effort = effort
        self.excused = excused  # the ids of conditions that are taken to go either way
        self._shapes: dict[int, int] = {}
        self._numbers: dict[Hashable, int] = {}
        self._constants: dict[int, AbstractValue] = {}
        self._widest: dict[object, AbstractValue] = {}
        self._last_exits: dict[int, Exits] = {}  # of each call

    @abstractmethod
    def anything(self, type: Type) -> AbstractValue: ...

    @abstractmethod
    def constant(self, node: Const) -> AbstractValue: ...

    @abstractmethod
    def cells(self, variable: s.Variable) -> Cells: ...

    @abstractmethod
    def read(self, node: Read, known: Known) -> AbstractValue: ...

    @abstractmethod
    def exits(self, call: Call, arguments: tuple[AbstractValue, ...]) -> Exits: ...

    @abstractmethod
    def of_the_game(self, node: Op, known: Known) -> AbstractValue:
        """An operation on the map, a table, attributes, rules or points."""

    @abstractmethod
    def observe(self, node: Expr, branches: Branches) -> None: ...

    @abstractmethod
    def observe_sides(self, node: Expr, left: AbstractValue, right: AbstractValue) -> None: ...

    def spend(self, steps: int = 1) -> None:
        self.effort -= steps
        if self.effort < 0:
            raise OutOfBudget

    def shape(self, node: Expr, binders: tuple[Local, ...] = ()) -> int:
        """Equal for expressions that say the same, whatever they call the names that they bind."""
        if not binders and (number := self._shapes.get(id(node))):
            return number
        parts: list[Hashable] = [node[2]]
        inner = binders
        if type(node) is Op:
            if node.word in _UNWRITTEN:
                return self.shape(node.args[0], binders)
            if node.detail is not None and node.word is not _POINTS:
                parts.append(node.detail[0] if node.word in _WITH_A_SPAN else node.detail)
        elif type(node) is Get:
            parts = [binders.index(node.local) if node.local in binders else node.local]
        elif type(node) is Const:
            parts = [node.type.base, node.value]
        elif type(node) is Over:
            inner += (node.local,)
        elif type(node) is n.Lambda:
            parts, inner = ["lambda"], binders + node.parameters
        for part in node.args:
            is_free = type(part) is Get and part.local not in inner
            parts.append(part[1] if is_free else self.shape(part, inner))
        number = self._numbers.setdefault(tuple(parts), len(self._numbers) + 1)
        if not binders:
            self._shapes[id(node)] = number
        return number

    def value(self, node: Expr, known: Known) -> AbstractValue:
        shape = node.type.shape
        if shape in _OPAQUE:
            return self._opaque(node, known)
        if type(node) is Get:
            found = known.get(node.local) or self.anything(node.type)
            return found.present if found.none and not shape else found
        if type(node) is Const:
            return self._constants.get(id(node)) or self._constants.setdefault(id(node), self.constant(node))
        if type(node) is Read:
            found = self.read(node, known)
        elif type(node) is Call:
            arguments = tuple([self.value(part, known) for part in node.args]) if node.args else ()
            exits = self._last_exits[id(node)] = self.exits(node, arguments)
            found = exits[0][0] if len(exits) == 1 else join_all([result for result, _ in exits])
        elif type(node) is not Op and type(node) is not Over:
            found = self.anything(node.type)
        elif node.word in _TESTS:
            yes, no = self.split(node, known)
            return _MASKS[(yes is not None) * 2 + (no is not None)]
        else:
            found = self._operation(node, known) if isinstance(node, Op) else self._over(node, known)
        self.effort -= 1
        # Nothing is learnt of a set.
        if shape not in _SETS and (fact := known.get(self._shapes.get(id(node)) or self.shape(node))):
            found = meet(found, fact)
        return found.present if found.none and not shape else found

    def _opaque(self, node: Expr, known: Known) -> AbstractValue:
        """Nothing is known of it, but the conditions in it are still met."""
        self.spend()
        if type(node) is Over:
            self._over(node, known)
        elif type(node) is Call:
            self._last_exits[id(node)] = self.exits(
                node, tuple([self.value(part, known) for part in node.args])
            )
        elif type(node) is Op and node.word in (Operator.IF, Operator.MAP):
            self._operation(node, known)
        else:
            for part in node.args:
                self.value(part, known)
        return _ANY_GROUP

    def _operation(self, node: Op, known: Known) -> AbstractValue:
        word, args = node.word, node.args
        if word is _IF:
            branches = zip(self.split(args[0], known), args[1:], strict=True)
            return join_all([self.value(part, given) for given, part in branches if given is not None])
        if word in _UNCHANGED:
            return self.value(args[0], known)
        if word in _ARITHMETIC:
            parts = [self.value(part, known) for part in args]
            return av.arithmetic(word, parts) if node.type.is_number else join_all(parts)
        if word == Operator.OTHERWISE:
            first = self.value(args[0], known)
            return join(first.present, self.value(args[1], known)) if first.none else first
        if word in (Operator.SIZE, Operator.FIRST):
            members = self.value(args[0], known)
            certain = (members.sure & members.mask).bit_count()
            if word == Operator.FIRST:
                return members.member._replace(none=not certain)
            return between(certain, _most(args[0].type, members))
        if word in _COUNTS:
            for part in args:
                self.value(part, known)
            return between(0, inf)._replace(none=node.type.shape == "?")
        if word in _OF_SETS:
            return av.set_operation(word, [self.value(part, known) for part in args])
        return NEVER if word == Operator.FAIL else self.of_the_game(node, known)

    def passing(self, binder: n.Binder, known: Known) -> tuple[Known | None, int]:
        """What is known of a member that passes, and the members that are sure to."""
        members = self.value(binder.source, known)
        if members.is_nothing:
            return None, 0
        yes, no = self.split(binder.condition, bound(known, binder.local, members.member))
        return yes, members.sure & members.mask & ~(0 if no is None else no[binder.local].mask)

    def _over(self, node: Over, known: Known) -> AbstractValue:
        source, condition, element = node.args
        inner, certain = self.passing(n.Binder(node.local, source, condition), known)
        if inner is None:
            return between(0, 0) if node.type.is_number else AbstractValue(none=node.type.shape == "?")
        members, word = inner[node.local], node.word
        count = between(certain.bit_count(), _most(source.type, members))
        if word == Aggregate.COUNT:
            return count
        if word == Aggregate.SUM:
            return self.total(element, node.local, inner, count)
        if word in (Aggregate.FILTER, Aggregate.ORDER):
            return members._replace(sure=certain)
        found = members if word in _PICKING else self.value(element, inner)
        return found.member._replace(none=node.type.shape == "?" and not certain)

    def total(self, element: Expr, local: Local, known: Known, count: AbstractValue) -> AbstractValue:
        """The sum over so many different members."""
        members, each = known[local].mask, self.value(element, known)
        rough = av.product(count, each) if not each.is_nothing else between(0, 0)
        if members <= 0 or count.high == inf or not isinstance(element, Read):
            return rough
        if [getattr(index, "local", None) for index in element.args] != [local]:
            return rough
        high: float = 0
        for mask, value in sorted(
            self.cells(element.variable).groups.items(), key=lambda cell: -cell[1].high
        ):
            if members & mask and value.high > 0:
                high += (members & mask).bit_count() * value.high
                members &= ~mask
        return meet(rough, between(-inf, high))

    def narrowed(self, node: Expr, wanted: AbstractValue, known: Known | None) -> Known | None:
        """Given that the expression, whose `value` has just been found, came to something in `wanted`."""
        if known is None or type(node) is Const:
            return None if wanted.is_nothing else known
        return known if self._narrow(node, wanted, known := known.copy()) else None

    def _narrow(self, node: Expr, wanted: AbstractValue, known: Known) -> bool:
        """Likewise, in place. False if that cannot be."""
        while type(node) is not Const and node.type.shape not in _NOT_NARROWED:
            key = node.local if type(node) is Get else self._shapes.get(id(node)) or self.shape(node)
            widest = known.get(key) or self._widest.get(node.type.base) or self.anything_or_none(node.type)
            if (left := av.overlap(wanted, widest)) is None:
                return False
            known[key] = left
            if not node.args:
                return True
            if type(node) is Read:
                wanted = self.cells(node.variable).holding(left)
            elif type(node) is Call:
                return self._narrow_arguments(node, left, known)
            elif type(node) is Op and node.word in _UNCHANGED:
                wanted = left
            else:
                return True
            node = node.args[0]
        return not wanted.is_nothing

    def _narrow_arguments(self, call: Call, wanted: AbstractValue, known: Known) -> bool:
        ways = [given for result, given in self._last_exits[id(call)] if av.overlap(result, wanted)]
        for at, argument in enumerate(call.args):
            if type(argument.type.base) is not str and argument.type.shape not in _SETS:
                each = ways[0][at] if len(ways) == 1 else join_all([given[at] for given in ways])
                if not self._narrow(argument, each, known):
                    return False
        return True

    def anything_or_none(self, type: Type) -> AbstractValue:
        if type.base not in self._widest:
            self._widest[type.base] = self.anything(type.maybe)
        return self._widest[type.base]

    def split(self, node: Expr, known: Known) -> Branches:
        if type(node) is Const:
            return (known, None) if node.value else (None, known)
        if id(node) in self.excused:
            return known, known
        self.effort -= 1
        if (type(node) is Op or type(node) is Over) and node.word in _TESTS:
            branches = self._compared(node, known) if node.word in COMPARISONS else self._tested(node, known)
        else:
            mask = self.value(node, known).mask
            branches = (
                self.narrowed(node, av.TRUE, known) if mask & 2 else None,
                self.narrowed(node, av.FALSE, known) if mask & 1 else None,
            )
        self.observe(node, branches)
        return branches

    def _tested(self, node: Op | Over, known: Known) -> Branches:
        word, args = node.word, node.args
        if word is _NOT:
            yes, no = self.split(args[0], known)
            return no, yes
        if (is_and := word is _AND) or word is _OR:
            settled: list[Known | None] = []
            rest: Known | None = known
            for part in args:
                if rest is not None:
                    yes, no = self.split(part, rest)
                    rest, done = (yes, no) if is_and else (no, yes)
                    settled.append(done)
            yes, no = (rest, either(settled)) if is_and else (either(settled), rest)
        elif isinstance(node, Over):
            inner, certain = self.passing(n.Binder(node.local, args[0], args[1]), known)
            yes = None if inner is None else {key: inner.get(key, value) for key, value in known.items()}
            no = None if certain else known
        else:
            yes, no = self._membership(node, known)
        return self.narrowed(node, av.TRUE, yes), self.narrowed(node, av.FALSE, no)

    def _membership(self, node: Op, known: Known) -> Branches:
        subject, *others = [self.value(part, known) for part in node.args]
        if node.word == Operator.FILLED:
            return None if subject.is_nothing else known, None if subject.sure & subject.mask else known
        if node.word == Operator.BETWEEN:
            low, high = others
            inside, surely = between(low.low, high.high), between(low.high, high.low)
        else:
            inside, surely = others[0].member, AbstractValue(others[0].sure & others[0].mask)
        self.observe_sides(node, subject, inside)
        yes = self.narrowed(node.args[0], meet(subject, inside), known)
        is_fraction = FRACTION.base in [part.type.base for part in node.args]
        return yes, self.narrowed(
            node.args[0], subject if is_fraction else av.without(subject, surely), known
        )

    def _compared(self, node: Op | Over, known: Known) -> Branches:
        left, right = node.args
        a, b = self.value(left, known), self.value(right, known)
        self.observe_sides(node, a, b)
        holds, first, second = COMPARISONS[node.word], self.shape(left), self.shape(right)
        # What is known of two things is kept one way round, whichever way it was written.
        is_turned = first > second
        pair = ("compared", second, first) if is_turned else ("compared", first, second)
        key = self._numbers.setdefault(pair, len(self._numbers) + 1)
        possible = av.EQUAL if first == second else known.get(key, _MASKS[7]).mask
        is_fraction = FRACTION.base in (left.type.base, right.type.base)
        compared = av.compared_fractions if is_fraction else av.compared
        is_single = left.type.shape not in (*_SETS, "group")
        branches: list[Known | None] = []
        for relations in (holds, holds ^ 7):
            kept = possible & (av.turned(relations) if is_turned else relations)
            given = {**known, key: _MASKS[kept]} if kept else None
            if given and is_single:
                wanted = compared(a, b, relations)
                if not (self._narrow(left, wanted[0], given) and self._narrow(right, wanted[1], given)):
                    given = None
            branches.append(given)
        return branches[0], branches[1]

    def truth(self, node: Expr, known: Known) -> list[tuple[AbstractValue, Known]]:
        """Each sort of result that the expression may have, with what is then known."""
        if node.type == BOOL:
            ways = zip((av.TRUE, av.FALSE), self.split(node, known), strict=True)
            return [(result, given) for result, given in ways if given is not None]
        return [(self.value(node, known), known)]
