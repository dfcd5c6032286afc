"""Turns the grammar's rules into tree nodes, as Lark reduces them. One method for each rule.

Those for declarations are here, and the rest in the classes that it extends.
"""

from __future__ import annotations

from . import tree as t
from .builder_base import Method, Parts, at_most_one
from .builder_clauses import Clauses
from .builder_statements import Statements
from .tokens import unescaped


def _heading(word: str) -> Method:
    return lambda self, parts: t.Heading(self.whole, word, parts[0])


def _listing(word: str) -> Method:
    return lambda self, parts: t.Listing(self.whole, word, self.name(parts), self.rest(parts[1]))


def _section(word: str) -> Method:
    return lambda self, parts: t.Section(self.whole, word, self.word(parts[0]) if parts else None)


class Builder(Clauses, Statements):
    sides, rules_in_play = map(_heading, ("sides", "rules in play"))
    enum, die, region, extend, listing = map(_listing, ("enum", "die", "region", "extend", ""))
    map, show, turn, points = _section("map"), _section("show"), _section("turn"), _section("points")

    def default_listing(self, p: Parts) -> t.Listing:
        return t.Listing(self.whole, "", self.name(p), self.rest(p[1]), is_default=True)

    def overriding(self, p: Parts) -> t.Marked:
        return t.Marked(self.whole, "override", p[0])

    def private(self, p: Parts) -> t.Marked:
        return t.Marked(self.whole, "private", p[0])

    def language(self, p: Parts) -> t.Heading:
        return t.Heading(self.whole, "language", int(p[0][:9]))

    def version(self, p: Parts) -> t.Heading:
        return t.Heading(self.whole, "version", int(p[0][:9]))

    def header(self, p: Parts) -> t.Heading:
        return t.Heading(self.whole, p[0], unescaped(p[1][1:-1]))

    def use(self, p: Parts) -> t.Use:
        is_path = p[0].type == "STRING"
        target = t.Name(self.at(p[0]), p[0][1:-1] if is_path else str(p[0]))
        return t.Use(self.whole, target, is_path, None if p[1] is None else int(p[1][:9]), self.word(p[2]))

    def seats(self, p: Parts) -> t.Seats:
        return t.Seats(self.whole, *p)

    def alliance(self, p: Parts) -> t.Alliance:
        return t.Alliance(self.whole, self.word(p[0]), p[1])

    def turns(self, p: Parts) -> t.Heading:
        return t.Heading(self.whole, "turns", p[0], p[1] or ())

    def calendar(self, p: Parts) -> tuple[t.String, ...]:
        return tuple(self.quoted(part) for part in p)

    def option(self, p: Parts) -> t.Variable:
        return t.Variable(self.whole, "option", self.word(p[0]), p[1], p[3], bounds=p[2])

    def setting(self, p: Parts) -> t.Variable:
        return t.Variable(self.whole, "setting", self.word(p[0]), p[1], p[2])

    def var(self, p: Parts) -> t.Variable:
        return t.Variable(self.whole, "var", self.word(p[0]), p[2], p[3], True, p[1] or (), None, *p[4])

    def kind(self, p: Parts) -> t.Kind:
        return t.Kind(self.whole, self.word(p[1]), self.word(p[2]), p[0] is not None)

    def value(self, p: Parts) -> t.Routine:
        return t.Routine(self.whole, "value", self.word(p[0]), p[1] or (), p[2], p[3])

    def table(self, p: Parts) -> t.Routine:
        return t.Routine(self.whole, "table", self.word(p[0]), p[1], p[2])

    def crt(self, p: Parts) -> t.Routine:
        return t.Routine(self.whole, "crt", self.word(p[0]), alias=self.word(p[1]))

    def procedure(self, p: Parts) -> t.Routine:
        return t.Routine(self.whole, "procedure", self.word(p[0]), p[1] or (), p[2])

    def event(self, p: Parts) -> t.Routine:
        return t.Routine(self.whole, "event", self.word(p[0]), p[1] or ())

    def action(self, p: Parts) -> t.Action:
        clauses = p[3:-1]
        secretly = at_most_one(clauses, str, "secretly") is not None
        by, once = at_most_one(clauses, t.Expr, "by"), at_most_one(clauses, t.Once, "once")
        return t.Action(self.whole, self.word(p[0]), p[1] or (), p[2], secretly, p[-1], by, once)

    def action_once(self, p: Parts) -> t.Once:
        return t.Once(self.whole, self.word(p[0]), p[1] or ())

    def extend_action(self, p: Parts) -> t.ExtendAction:
        return t.ExtendAction(self.whole, self.word(p[0]), p[1])

    def attribute(self, p: Parts) -> t.Attribute:
        return t.Attribute(self.whole, self.word(p[0]), p[1] or (), self.word(p[2]), p[3] or t.EMPTY)

    def rule(self, p: Parts) -> t.Rule:
        return t.Rule(self.whole, self.word(p[1]), p[0] is not None, p[2], p[3])

    def rule_for(self, p: Parts) -> t.RuleFor:
        return t.RuleFor(self.whole, p[0], p[1])

    def escalation(self, p: Parts) -> t.Escalation:
        return t.Escalation(self.whole, self.word(p[0]), p[1] or ())

    def victory(self, p: Parts) -> t.Section:
        return t.Section(self.whole, "victory for each side" if p[0] else "victory")

    def test(self, p: Parts) -> t.Section:
        return t.Section(self.whole, "test", t.Name(self.at(p[0]), unescaped(p[0][1:-1])))

    def assertion(self, p: Parts) -> t.Assertion:
        return t.Assertion(self.whole, p[0], p[1] or (), self.word(p[2]), self.quoted(p[3]))

    def on(self, p: Parts) -> t.Hook:
        return t.Hook(self.whole, "on", (p[0],), p[3], self.word(p[1]), p[2] is not None, p[4], block=p[5])

    def modify(self, p: Parts) -> t.Hook:
        return t.Hook(
            self.whole, "modify", (p[0],), p[2], self.word(p[1]), False, p[3], p[4], self.quoted(p[5])
        )

    def forbid(self, p: Parts) -> t.Hook:
        return t.Hook(self.whole, "forbid", p[0], p[1], tag=p[2], message=self.quoted(p[3]))

    def waive(self, p: Parts) -> t.Hook:
        patterns = () if p[1] is None else (p[1],)
        return t.Hook(self.whole, "waive", patterns, p[2], tag=self.word(p[0]), message=self.quoted(p[3]))

    def include(self, p: Parts) -> t.Hook:
        return t.Hook(self.whole, "include", (), p[1], value=p[0])
