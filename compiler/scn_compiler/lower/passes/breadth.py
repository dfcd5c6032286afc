"""Which sets grow with the whole game, as the hexes that a side holds do, and the units in one hex do not."""

from __future__ import annotations

from collections.abc import Collection

from ...ir import nodes as ir
from ...ir.effects import is_idle, reads_of
from ...ir.module import Module
from ...ir.operations import Op
from ...ir.subjects import Lookup, Term, Terms
from ...ir.traversal import statements, walk
from ...program import symbols as s

LARGE = 150  # pieces. With fewer, a sum is added up sooner than it is kept up to date
HUGE = 750  # with fewer, an action builds whole sets sooner than it does without them
_BY_FIRST = (Op.GATHER, Op.DIFFERENCE, Op.WITH, Op.WITHOUT, Op.SORTED, Op.HASHED, Op.MAP_AROUND)
_BY_ANY = (Op.UNION, Op.IF, Op.OTHERWISE, Op.SPEND, Op.SPEND_EACH, Op.SPEND_ONCE)


def is_position(module: Module, variable: s.Variable) -> bool:
    """Whether it says where each piece of a kind is."""
    sector = module.program.sector
    is_of_pieces = len(variable.index) == 1 and variable.index[0] is not sector
    return is_of_pieces and not variable.is_constant and variable.type in (sector.type, sector.type.maybe)


def _pieces(module: Module) -> int:
    return max((one.size for one in module.variables if is_position(module, one)), default=0)


def is_large(module: Module) -> bool:
    return _pieces(module) >= LARGE


def is_huge(module: Module) -> bool:
    return _pieces(module) >= HUGE


class Breadth:
    """`names` are the locals that hold broad sets."""

    def __init__(self, module: Module) -> None:
        self._module = module
        self._results: dict[tuple[ir.Function, frozenset[ir.Local]], bool] = {}

    def is_broad(self, node: ir.Expr, names: Collection[ir.Local] = ()) -> bool:
        if node.type.kind is None or node.type.shape not in ("set", "list", "hashed"):
            return False
        match node:
            case ir.Const():
                return len(node.members) >= LARGE / 2
            case ir.Get():
                return node.local in names
            case ir.Call(target=function):
                given = zip(function.parameters, node.args, strict=True)
                return self._gives(function, frozenset(p for p, one in given if self.is_broad(one, names)))
            case ir.Loop():
                return any(self.is_broad(part, names) for part in node.args[::2])
            case ir.Apply(subject=Lookup(entries=entries)):
                return max(map(len, entries.values()), default=0) >= LARGE / 4
            case ir.Apply(op=Op.HOLDERS):
                return not is_position(self._module, ir.subject(node, s.Variable))
            case ir.Apply(op=Op.GATHER) if not is_position(self._module, ir.subject(node, s.Variable)):
                return True
            case ir.Apply(op=Op.MAP_REACHABLE):
                return self.sweeps(node, names)
            case ir.Apply(op=Op.AT_ONCE, args=(rule,)):
                return self.is_broad(rule.args[0], names)
            case ir.Apply(op=op) if op in _BY_FIRST or op in _BY_ANY:
                return any(self.is_broad(part, names) for part in node.args[: 1 if op in _BY_FIRST else None])
        return False

    def sweeps(self, node: ir.Expr | ir.Statement, names: Collection[ir.Local] = ()) -> bool:
        """Whether it is a loop or a search that goes through much of the game."""
        if isinstance(node, ir.Apply) and isinstance(node.subject, Terms) and node.op.row.repeats > 1:
            is_flood = node.op is Op.MAP_REACHABLE and Term.WITHIN not in node.subject.names
            return is_flood or self.is_broad(node.args[0], names)
        return isinstance(node, ir.Loop | ir.For) and self.is_broad(node.args[0], names)

    def is_wide(self, node: ir.Expr) -> bool:
        """Whether it is broad, changes in play, and could be left unbuilt."""
        return self.is_broad(node) and is_idle(node) and any(v.role != "option" for v in reads_of(walk(node)))

    def names_in(self, function: ir.Function, given: Collection[ir.Local] = ()) -> set[ir.Local]:
        names = set(given)
        for step in statements(function.body):
            if isinstance(step, ir.Assign) and self.is_broad(step.args[0], names):
                names.add(step.local)
        return names

    def _gives(self, function: ir.Function, given: frozenset[ir.Local]) -> bool:
        if (function, given) not in self._results:
            names, steps = self.names_in(function, given), statements(function.body)
            results = (part for step in steps if ir.does(step, Op.RETURN) for part in step.args)
            self._results[function, given] = any(self.is_broad(result, names) for result in results)
        return self._results[function, given]
