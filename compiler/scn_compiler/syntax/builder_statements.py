"""The builder's methods for statements."""

from __future__ import annotations

from . import tree as t
from .builder_base import Method, Parts, as_tuple
from .builder_expressions import Expressions


def _simple(word: str) -> Method:
    return lambda self, parts: t.Simple(self.whole, word, as_tuple(self, parts))


def _listed(word: str) -> Method:
    return lambda self, parts: t.Simple(self.whole, word, parts[0])


class Statements(Expressions):
    pass_, end_phase, stop_loop, return_ = map(_simple, ("pass", "end phase", "stop loop", "return"))
    call_statement, attach, detach, do, expect = map(_simple, ("call", "attach", "detach", "do", "expect"))
    dice, pick, with_dice = map(_listed, ("dice", "pick", "with dice"))

    skip_to_turn, skip_to_end = map(_simple, ("skip to turn", "skip to end"))

    def with_seed(self, p: Parts) -> t.Simple:
        return t.Simple(self.whole, "with seed", (self.number(p),))

    def with_option(self, p: Parts) -> t.With:
        return t.With(self.whole, self.word(p[0]), p[1])

    def emit(self, p: Parts) -> t.Simple:
        return t.Simple(self.whole, "emit afterwards" if p[1] else "emit", (p[0],))

    def say(self, p: Parts) -> t.Simple:
        return t.Simple(self.whole, "say", as_tuple(self, [self.quoted(p[0]), p[1]]))

    def reveal(self, p: Parts) -> t.Simple:
        offset = p[0].span.start - self.whole.start
        word = [one for one in self.tokens if one.start < offset and one.text != "("][-1]
        if p[1] is None and self.tokens[self.tokens.index(word) + 1].text == "(":
            # The word is not reserved, so this may call an author's own procedure.
            name = t.Name(self.whole.part(word.start, word.end), word.text)
            call = t.Call(self.since(name.span), name, (t.Argument(p[0].span, p[0]),))
            return t.Simple(self.whole, "call", (call,))
        return t.Simple(self.whole, "reveal", as_tuple(self, p))

    def expect_action(self, p: Parts) -> t.Simple:
        return t.Simple(self.whole, f"expect {p[0]}", (p[1],))

    def expect_pick(self, p: Parts) -> t.Simple:
        return t.Simple(self.whole, f"expect {p[0]} pick", (p[1],))

    def expect_verdict(self, p: Parts) -> t.ExpectVerdict:
        return t.ExpectVerdict(self.whole, p[0])

    def let(self, p: Parts) -> t.Let:
        return t.Let(self.whole, self.word(p[0]), p[1], p[2], False)

    def local_var(self, p: Parts) -> t.Let:
        return self.let(p)._replace(mutable=True)

    def assign(self, p: Parts) -> t.Assign:
        return t.Assign(self.since(p[0].span), *p)

    def require(self, p: Parts) -> t.Require:
        return t.Require(self.whole, p[0], p[1], self.quoted(p[2]))

    def counts_as(self, p: Parts) -> t.CountsAs:
        return t.CountsAs(self.whole, p[0], p[1] or ())

    def phase(self, p: Parts) -> t.PhaseStatement:
        return t.PhaseStatement(self.whole, "phase", self.word(p[0]), p[1], *p[2] or ())

    def simultaneously(self, p: Parts) -> Parts:
        return ["simultaneously"]

    def alternating(self, p: Parts) -> Parts:
        return ["alternating", p[0]]

    def skip_to(self, p: Parts) -> t.PhaseStatement:
        return t.PhaseStatement(self.whole, "skip", self.word(p[0]), p[1])

    def start_rule(self, p: Parts) -> t.Switch:
        return t.Switch(self.whole, self.word(p[0]), True, p[1])

    def stop_rule(self, p: Parts) -> t.Switch:
        return t.Switch(self.whole, self.word(p[0]), False, None)

    def if_(self, p: Parts) -> t.If:
        return t.If(self.whole, "if", *p)

    def inline_if(self, p: Parts) -> t.If:
        return t.If(self.whole, "if", p[0], t.Block((p[1],)))

    def else_if(self, p: Parts) -> t.If:
        return t.If(self.whole, "else if", *p)

    def else_(self, p: Parts) -> t.If:
        return t.If(self.whole, "else", None, p[0])

    def match(self, p: Parts) -> t.Match:
        return t.Match(self.whole, p[0])

    def arm(self, p: Parts) -> t.Arm:
        return t.Arm(self.whole, *p)

    def else_arm(self, p: Parts) -> t.Arm:
        return t.Arm(self.whole, (), p[0])

    def chosen_order(self, p: Parts) -> t.Order:
        return t.Order("chosen", p[0])

    def sorted_order(self, p: Parts) -> t.Order:
        return t.Order("rising" if p[1] is None else "falling", p[0])

    def rotated_order(self, p: Parts) -> t.Order:
        return t.Order("rotated", p[0])

    def for_(self, p: Parts) -> t.For:
        return t.For(self.whole, *p)

    def while_(self, p: Parts) -> t.Loop:
        return t.Loop(self.whole, "while", *p)

    def repeat(self, p: Parts) -> t.Loop:
        return t.Loop(self.whole, "repeat", *p)

    def choose(self, p: Parts) -> t.Choose:
        return t.Choose(self.whole, p[1], p[0] is not None, self.asking(*p[2:5]), p[5])

    def how_many(self, p: Parts) -> Parts:
        return [p[0], p[0] if p[1] is None else p[1]]

    def any_number(self, p: Parts) -> Parts:
        return [None, None]

    def choose_several(self, p: Parts) -> t.ChooseSeveral:
        return t.ChooseSeveral(
            self.whole, p[0][0], p[0][1], p[1], self.word(p[2]), self.asking(*p[3:6]), p[6]
        )

    def offer(self, p: Parts) -> t.Offer:
        return t.Offer(self.whole, self.asking(p[1], p[2], p[0]), p[3])

    def draw(self, p: Parts) -> t.Draw:
        return t.Draw(self.whole, self.binder([p[0], p[2], p[3]]), p[1] == "from", p[4], p[5])

    def draw_several(self, p: Parts) -> t.Draw:
        return self.draw([*p[1:5], *p[6:]])._replace(how_many=p[0], name=self.word(p[5]))

    def split(self, p: Parts) -> t.Split:
        return t.Split(self.whole, p[0], p[1], p[2], self.word(p[3]), self.asking(*p[4:7]))
