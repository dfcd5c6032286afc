"""Lookalikes lie in an order that a secret draw settles, so that no rule can tell them by their rows.

Each piece has a depth among those that look like it, which is 0 until a rule needs it. It lasts until the
next action, or until the piece's back changes.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator

from scn_runtime.watcher import POINTING

from ...diagnostics import Span
from ...ir import nodes as ir
from ...ir.module import Entry, Module
from ...ir.operations import Op
from ...ir.traversal import rewrite_block, with_args
from ...program import nodes as n
from ...program import symbols as s
from ...program.types import BOOL, INT
from .ties import Ties

Look = Callable[[s.FaceDown, ir.Expr], tuple[ir.Expr, ir.Expr]]  # what all see of a piece, and if it is up


def _when(span: Span, condition: ir.Expr, *body: ir.Statement) -> ir.If:
    return ir.If(span, (condition,), (body,))


class Mixing:
    """`plan` comes before secrets are tracked, and `finish` after, since nobody is told of the draws."""

    def __init__(self, module: Module) -> None:
        self._module, self._ties = module, Ties(module)
        self.mixers: dict[s.Kind, ir.Function] = {}
        self.depths: dict[s.Kind, s.Variable] = {}
        self._in_menus: dict[ir.Expr, list[ir.Statement]] = {}  # by phase

    def _mix(self, span: Span, tied: Iterator[ir.Expr]) -> Iterator[ir.Statement]:
        for pieces in tied:
            kind = pieces.type.kind
            assert kind is not None and kind.span is not None
            if kind not in self.mixers:
                given = (ir.Local("pieces", kind.type.many),)
                self.mixers[kind] = ir.Function(f"mix {kind.plural}", kind.span, given, acts=True)
            yield ir.Run(span, (pieces,), self.mixers[kind])

    def _planned(self, step: ir.Statement) -> list[ir.Statement]:
        if ir.does(step, Op.ACT):
            self._in_menus[step.args[0]] = list(self._mix(step.span, self._ties.in_menus(step.args[0])))
        before = list(self._mix(step.span, self._ties.of(step)))
        if isinstance(step, ir.While) and before:
            step = step._replace(blocks=((*step.blocks[0], *before),))
        return [*before, step]

    def plan(self) -> None:
        module = self._module
        functions = [one for one in module.functions if one.acts and not one.for_tests]
        bodies = {
            one: rewrite_block(one.body, self._planned)
            for one in functions
            if one is not module.entries[Entry.SET_UP]
        }
        for function, body in bodies.items():
            function.body = body
        module.gather_functions()

    def add_depths(self) -> None:
        for kind, mixer in self.mixers.items():
            span, it, nobody = mixer.span, ir.Local("it", kind.type), ir.const(INT.many, ())
            depth = s.Variable(
                "depth", span, type=INT, role="internal", index=(kind,), mutable=True, quiet=True
            )
            depth.initial, depth.seen_by = (0,) * depth.size, s.Formula(span, (it,), n.Const(INT.many, ()))
            self.depths[kind] = depth
            self._module.variables.append(depth)
            self._module.entries[depth] = ir.Function(
                "who sees depth", span, (it,), (ir.Do(span, (nobody,), Op.RETURN),)
            )

    def _mixer(self, kind: s.Kind, look: Look) -> ir.Block:
        """Where two of the pieces look alike, all that look so are put in order."""
        assert kind.face_down is not None
        function, depth, many = self.mixers[kind], self.depths[kind], kind.type.many
        span, pieces = function.span, ir.get(function.parameters[0])
        piece, drawn, rival, other = (
            ir.Local(name, kind.type) for name in ("piece", "drawn", "rival", "other")
        )
        rest = ir.Local("lookalikes", many, mutable=True)
        own, is_up = look(kind.face_down, ir.get(piece))

        def is_like(one: ir.Local) -> ir.Expr:
            assert kind.face_down is not None
            return ir.test(Op.EQUAL, look(kind.face_down, ir.get(one))[0], own)

        is_rival = ir.all_of(ir.test(Op.NOT_EQUAL, ir.get(rival), ir.get(piece)), is_like(rival))
        is_due = ir.all_of(
            ir.test(Op.EQUAL, ir.Read(INT, (ir.get(piece),), depth), ir.number(0)),
            ir.test(Op.NOT, is_up),
            ir.Loop(BOOL, (pieces, is_rival, ir.get(rival)), Op.EXISTS, rival),
        )
        in_play = (
            [ir.Read(BOOL, (ir.get(other),), kind.creation.in_play)] if kind.creation and kind.spares else []
        )
        every = ir.const(many, tuple(range(len(kind.instances))))
        alike = ir.Loop(many, (every, ir.all_of(*in_play, is_like(other)), ir.get(other)), Op.FILTER, other)
        count, site = (
            ir.apply(Op.SIZE, INT, ir.get(rest)),
            s.Site(span, kind.type, owner=POINTING, secret=True),
        )
        one_draw = (
            ir.Ask(span, (ir.get(rest), ir.const(INT.many, ())), Op.DRAW, site, drawn),
            ir.Write(span, (ir.get(drawn), ir.apply(Op.NEGATE, INT, count)), depth),
            ir.Assign(span, (ir.apply(Op.WITHOUT, many, ir.get(rest), ir.get(drawn)),), rest),
        )
        last = ir.Local("last", kind.type)
        mixing = (
            ir.Assign(span, (alike,), rest),
            ir.While(span, (ir.test(Op.GREATER, count, ir.number(1)),), (one_draw,)),
            ir.For(span, (ir.get(rest),), ((ir.Write(span, (ir.get(last), ir.number(-1)), depth),),), last),
        )
        return (ir.For(span, (pieces,), ((_when(span, is_due, *mixing),),), piece),)

    def _forgetting(self, span: Span) -> Iterator[ir.Statement]:
        for kind, depth in self.depths.items():
            piece, every = ir.Local("piece", kind.type), ir.const(kind.type.many, tuple(range(depth.size)))
            yield ir.For(span, (every,), ((ir.Write(span, (ir.get(piece), ir.number(0)), depth),),), piece)

    def _kept_up(self, step: ir.Statement) -> list[ir.Statement]:
        if ir.does(step, Op.ACT) or ir.does(step, Op.TOGETHER):
            ordered = self._in_menus.get(step.args[0], []) if ir.does(step, Op.ACT) else []
            return [*self._forgetting(step.span), *ordered, step]
        if (
            not isinstance(step, ir.Write)
            or (kind := next(iter(step.variable.index), None)) not in self.depths
        ):
            return [step]
        assert kind is not None and kind.face_down is not None
        if step.variable not in kind.face_down.shown:
            return [step]
        piece = ir.Local("changed", kind.type)
        return [
            ir.Assign(step.span, step.args[:1], piece),
            with_args(step, (ir.get(piece), step.args[1])),
            ir.Write(step.span, (ir.get(piece), ir.number(0)), self.depths[kind]),
        ]

    def finish(self, look: Look) -> None:
        for function in self._module.functions if self.depths else ():
            if function.acts and function is not self._module.entries[Entry.SET_UP]:
                function.body = rewrite_block(function.body, self._kept_up)
        for kind, function in self.mixers.items():
            function.body = self._mixer(kind, look)
