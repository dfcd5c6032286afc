"""Abstract interpretation of statements: follows a block along every way through it."""

from __future__ import annotations

from abc import abstractmethod
from dataclasses import dataclass, field

from scn_runtime import limits

from ..program import nodes as n
from ..program import symbols as s
from ..program.nodes import Block, Statement
from ..program.operations import Command, Request
from ..program.pools import Dice
from .abstract_expressions import Branches, ExpressionInterpreter, Known, after_change, bound, either
from .abstract_values import AbstractValue, between, join, one_of, product, widened

_PASSES_BEFORE_WIDENING = 1
_RETURN = Command.RETURN
_LEAVING = (_RETURN, Command.BREAK, Command.FAIL)
_WITHOUT_EFFECT = frozenset([*_LEAVING, Command.SAY, Command.STEP, Command.END_PHASE])
_ACTING = (n.Write, n.Run, n.Do)


@dataclass
class Ways:
    """How a block may be left early."""

    returns: list[tuple[AbstractValue, Known]] = field(default_factory=list)
    breaks: list[Known] = field(default_factory=list)


class StatementInterpreter(ExpressionInterpreter):
    """Knows the statements of the language. What they do to the game is left open."""

    @abstractmethod
    def perform(self, statement: n.Write | n.Run | n.Do, known: Known) -> AbstractValue:
        """Its result, if it has one."""

    @abstractmethod
    def rolled_on(self, statement: n.Ask, table: s.Table, known: Known) -> AbstractValue: ...

    def follow(self, block: Block, known: Known | None, ways: Ways) -> Known | None:
        """What is known at its end, or None if that is never reached."""
        for statement in block:
            if known is None:
                break
            self.spend()
            known = self._step(statement, known, ways)
        return known

    def _step(self, statement: Statement, known: Known, ways: Ways) -> Known | None:
        if type(statement) is n.If:
            return self._branches(statement, known, ways)
        if type(statement) is n.Assign:
            return bound(known, statement.local, self.value(statement.args[0], known))
        if type(statement) is n.Do and statement.word in _WITHOUT_EFFECT:
            if statement.word is _RETURN:
                ways.returns += self.truth(statement.args[0], known) if statement.args else []
            elif statement.word is Command.BREAK:
                ways.breaks.append(known)
            return None if statement.word in _LEAVING else known
        if type(statement) is n.For or type(statement) is n.While:
            return self._loop(statement, known, ways)
        if type(statement) is n.Ask:
            return bound(known, statement.result, self._answer(statement, known))
        assert isinstance(statement, _ACTING)
        result, known = self.perform(statement, known), after_change(known)
        local = statement.result if isinstance(statement, n.Run) else None
        return bound(known, local, result) if local else known

    def _branches(self, statement: n.If, known: Known, ways: Ways) -> Known | None:
        ends: list[Known | None] = []
        rest: Known | None = known
        for condition, block in zip(statement.args, statement.blocks, strict=False):
            if rest is not None:
                taken, rest = self.split(condition, rest)
                ends.append(self.follow(block, taken, ways))
        if len(statement.blocks) > len(statement.args):
            rest = self.follow(statement.blocks[-1], rest, ways)
        return either([*ends, rest])

    def _loop(self, statement: n.For | n.While, known: Known, ways: Ways) -> Known | None:
        members = self.value(statement.args[0], known).member if isinstance(statement, n.For) else None
        if members is not None and members.is_nothing:
            return known
        known, passes = after_change(known), 0
        while True:
            inner = Ways(ways.returns)
            if members is not None and isinstance(statement, n.For):
                branches: Branches = bound(known, statement.local, members), known
            else:
                branches = self.split(statement.args[0], known)
            end = self.follow(statement.blocks[0], branches[0], inner) or known
            merge = join if passes < _PASSES_BEFORE_WIDENING else widened
            again = {key: merge(value, end[key]) for key, value in known.items()}
            if again == known:
                return either([branches[1], *inner.breaks])
            known, passes = again, passes + 1

    def _answer(self, statement: n.Ask, known: Known) -> AbstractValue:
        site, args = statement.site, statement.args
        assert site is not None
        if site.table is not None:
            return self.rolled_on(statement, site.table, known)
        if site.type.is_group:
            return self.value(args[1], known)
        if site.die is None:
            return self.value(args[statement.word == Request.CHOOSE], known).member
        faces, dice = one_of(site.die.type, site.die.faces), self.value(args[0], known)
        dice = between(max(dice.low, 0), max(dice.high, 0))
        if statement.word is Request.ROLL_POOL:
            return self._of_pool(Dice(*args), dice, faces, known)
        if site.counting is not None:
            return between(0, dice.high)
        return faces if faces.mask else product(dice, faces)

    def _of_pool(self, pool: Dice, dice: AbstractValue, faces: AbstractValue, known: Known) -> AbstractValue:
        for most in (self.value(part, known) for part in (pool.highest, pool.lowest) if part != n.NOTHING):
            dice = between(min(dice.low, max(most.low, 0)), min(dice.high, max(most.high, 0)))
        throws = between(1, 1 if pool.exploding == n.NOTHING else limits.EXPLOSIONS + 1)
        return product(dice, product(throws, faces if pool.counting == n.NOTHING else between(0, 1)))
