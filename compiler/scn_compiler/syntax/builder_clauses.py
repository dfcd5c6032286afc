"""The builder's methods for the parts of a declaration, and the lines of its block."""

from __future__ import annotations

from typing import Any

from . import tree as t
from .builder_base import Method, Parts, as_first, at_most_one
from .builder_expressions import Expressions


def _type(shape: str) -> Method:
    return lambda self, parts: t.TypeName(self.since(self.at(parts[0])), self.name(parts), shape)


def _clause(word: str) -> Method:
    return lambda self, parts: t.Clause(self.whole, word, *parts)


def _raw_clause(word: str) -> Method:
    return lambda self, parts: t.Clause(self.whole, word, self.rest(parts[0]))


class Clauses(Expressions):
    named_type, optional_type, set_type, group_type = map(_type, ("", "?", "set", "group"))
    one_way_type = _type("one_way")

    def parameter(self, p: Parts) -> t.Parameter:
        return t.Parameter(self.since(self.at(p[0])), self.word(p[0]), p[1])

    def secrecy(self, p: Parts) -> t.Secrecy:
        return t.Secrecy(*p)

    def tag(self, p: Parts) -> t.Name:
        return self.name(p)

    resetting = tag

    def var_clauses(self, p: Parts) -> Parts:
        return [
            at_most_one(p, t.Secrecy, "seen by"),
            at_most_one(p, str, "quiet") is not None,
            at_most_one(p, t.Name, "reset each"),
        ]

    def body(self, p: Parts) -> t.Block:
        return t.EMPTY if p[0] is None else t.Block((p[0],))

    bundle = body

    def pattern(self, p: Parts) -> t.Pattern:
        return t.Pattern(self.since(self.at(p[0])), self.word(p[0]), p[1])

    moment = as_first

    def edge_moment(self, p: Parts) -> t.Pattern:
        return t.Pattern(self.at(p[1]), self.word(p[1]), None, p[0])

    def own_moment(self, p: Parts) -> t.Pattern:
        return t.Pattern(self.whole, None, None, p[0])

    def rule_text(self, p: Parts) -> Any:
        return self.quoted(p[0])

    def source(self, p: Parts) -> t.Provenance:
        return t.Provenance(self.whole, "source", (), self.quoted(p[0]))

    def assumed(self, p: Parts) -> t.Provenance:
        return t.Provenance(self.whole, "assumed", p[0] or (), self.quoted(p[1]))

    def words(self, p: Parts) -> t.Words:
        return t.Words(self.whole, p[0], self.word(p[1]), self.quoted(p[2]))

    table_roll, table_shift_first, grades = map(_clause, ("roll", "shift before capping", "grades"))
    table_results, table_ranking = map(_raw_clause, ("results", "ranked"))

    def table_columns(self, p: Parts) -> t.Clause:
        return t.Clause(self.whole, "columns", self.word(p[0]))

    def table_better(self, p: Parts) -> t.Clause:
        return t.Clause(self.whole, "better", self.word(p[0]))

    def table_edge(self, p: Parts) -> t.Clause:
        return t.Clause(self.whole, p[0], self.rest(p[1]))

    def stage(self, p: Parts) -> tuple[t.Name, bool]:
        return self.word(p[0]), p[1] is not None

    def stages(self, p: Parts) -> t.Clause:
        return t.Clause(self.whole, "stages", tuple(p))

    def role(self, p: Parts) -> t.Clause:
        return t.Clause(self.whole, "role", (self.word(p[0]), p[1]))

    def field(self, p: Parts) -> t.Variable:
        return t.Variable(self.whole, "field", self.word(p[1]), p[2], p[3], p[0] is not None, (), None, *p[4])

    def field_family(self, p: Parts) -> t.FieldFamily:
        return t.FieldFamily(self.whole, self.word(p[0]), self.word(p[1]), p[2])

    def hiding(self, p: Parts) -> t.Hiding:
        return t.Hiding(self.whole, self.word(p[0]), p[1])

    def face_down(self, p: Parts) -> t.FaceDown:
        return t.FaceDown(self.whole, p[0], *(((), p[2]) if p[1] == "hiding" else (p[2] or (), ())))

    def creation_limit(self, p: Parts) -> t.CreationLimit:
        return t.CreationLimit(self.whole, p[0])

    def private_field(self, p: Parts) -> t.Variable | t.FieldFamily:
        field: t.Variable | t.FieldFamily = p[0]
        return field._replace(private=True)

    def when(self, p: Parts) -> t.Trigger:
        return t.Trigger(condition=p[0])

    def upon(self, p: Parts) -> t.Trigger:
        return t.Trigger(p[1], p[0])

    def after_turns(self, p: Parts) -> t.Trigger:
        return t.Trigger(times=p[0])

    def after_times(self, p: Parts) -> t.Trigger:
        return t.Trigger(p[2], p[1], p[0])

    def clock_clause(self, p: Parts) -> t.ClockLine:
        return t.ClockLine(self.whole, p[0] or "", p[1], p[2])

    def wins(self, p: Parts) -> t.Verdict:
        return t.Verdict(self.since(p[0].span), "wins", p[0], self.word(p[1]))

    def loses(self, p: Parts) -> t.Verdict:
        return self.wins(p)._replace(kind="loses")

    def is_out(self, p: Parts) -> t.Verdict:
        return t.Verdict(self.since(p[0].span), "out", p[0], None)

    def most_points(self, p: Parts) -> t.Verdict:
        return t.Verdict(self.whole, "most points", None, self.word(p[0]))

    def drawn(self, p: Parts) -> t.Verdict:
        return t.Verdict(self.whole, "draw", None, None)

    def at_once(self, p: Parts) -> Parts:
        return [True, None]

    def at_end(self, p: Parts) -> Parts:
        return [False, self.word(p[0])]

    def tie(self, p: Parts) -> tuple[str, t.Expr]:
        return p[0].lower(), p[1]

    def ties(self, p: Parts) -> tuple[Any, ...]:
        return tuple(p)

    def victory_line_(self, p: Parts) -> t.VictoryLine:
        return t.VictoryLine(
            self.whole, p[0], p[1][0], p[1][1], p[4], self.quoted(p[5]), p[2] or (), p[3] or ()
        )

    def score(self, p: Parts) -> t.ScoreLine:
        return t.ScoreLine(self.whole, p[0], p[1], p[2] or (), p[3], self.quoted(p[4]))
