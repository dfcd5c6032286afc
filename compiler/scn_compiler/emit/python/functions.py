"""Functions as Python. `g` is the game.

To wait, a function hands `g` the number of its resume point and the names that it still needs, and returns.
It is then called again with them, with the number as `at` and the answer as `got`, and passes over every
statement before that point.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ...diagnostics import Span
from ...ir import nodes as ir
from ...ir.effects import may_have_a_fault
from ...ir.operations import Form, Op
from ...ir.subjects import Cache
from ...ir.traversal import statements
from ...program import symbols as s
from .expressions import AND, OR, Expressions
from .literals import comment
from .namespace import Namespace

# Templates, as in `expressions.py`.
_STATEMENTS = {
    Op.RETURN: "return {args}",
    Op.BREAK: "break",
    Op.ABORT: "$fail({args})",
    Op.MODIFIED: "$modified(d, why, {subject}, {args})",
    Op.CHARGE: "work.spend({args})",
    Op.CHARGE_AFRESH: "work.afresh({args})",
    Op.COUNT_PASS: "g.count_pass({args})",
    Op.STEP: "g.step()",
    Op.BEGIN_TURN: "g.begin_turn({args})",
    Op.FINISH: "g.finish({args})",
    Op.FIRED: "g.story.fired({subject})",
    Op.CHANGED: "g.story.changed(d, {subject}, {args})",
    Op.CHANGING: "g.story.changing(d, {subject}, {args})",
    Op.HAS_CHANGED: "g.story.has_changed(d)",
    Op.TELL: "g.story.tell(d, {args})",
    Op.TOLD: "g.story.told()",
    Op.COUNTED: "g.story.counted({subject}, {args})",
    Op.SAY: "g.story.said({args}, {subject})",
    Op.PICKED: "g.story.picked({subject}, {args})",
    Op.CREDIT: "g.story.credit({args})",
    Op.BEGAN_PHASE: "g.story.phase_begins(d, {args})",
    Op.CLOCK_MOVED: "g.story.clock_moved({args})",
    Op.RULE_SWITCHED: "g.story.rule_switched({args})",
    **{
        op: f"g.flow.{op.name.removeprefix('FLOW_').lower()}({{args}})"
        for op in Op
        if op.row.form is Form.FLOW
    },
    Op.FLOW_PICKING: "g.flow.picking(g.story, {args})",
    Op.FLOW_DRAWING: "g.flow.drawing(g.story, {args})",
    Op.FLOW_ROLLING: "g.flow.rolling(g.story, {args})",
    Op.FLOW_WRITING: "g.flow.writing(d, {subject}, {args})",
    Op.FLOW_WROTE: "g.flow.wrote(d, g.story, {args})",
    Op.FLOW_LOOK_AGAIN: "g.flow.look_again(d, g.story, {args})",
    Op.FLOW_REVEAL: "g.flow.reveal(d, g.story, {subject}, {args})",
    Op.FLOW_REVEAL_NAME: "g.flow.reveal_name(g.story, {subject}, {args})",
    Op.TEST_QUEUE: "g.queue({args})",
    Op.TEST_DO: "g.do({args})",
    Op.TEST_PICK: "g.pick({args})",
    Op.TEST_SKIP_TO: "g.skip_to({args})",
    Op.TEST_SKIP_TO_TURN: "g.skip_to_turn({args})",
    Op.TEST_EXPECT_ACTION: "g.expect_action({args})",
    Op.TEST_EXPECT_PICK: "g.expect_pick({args})",
    Op.TEST_EXPECT_VERDICT: "g.expect_verdict({args})",
}
# A statement of one of these forms is passed over when there is none.
_LISTENERS = {Form.WATCHER: "g.story", Form.FLOW: "g.flow"}


_REQUESTS = {op: op.name.lower() for op in Op if op.row.form is Form.REQUEST}  # methods of the game


def _listener(step: ir.Do) -> str | None:
    """The test of whether anybody would hear of it."""
    if step.op is Op.MODIFIED:
        return "why or d[AUDITOR]"
    if step.op is Op.SAY and not may_have_a_fault(*step.args):
        return "g.story and g.story.reads_text"
    return _LISTENERS.get(step.op.row.form)


class Line(NamedTuple):
    text: str
    span: Span


class Writer:
    expressions = Expressions

    def __init__(self, space: Namespace, function: ir.Function) -> None:
        self.space, self.function, self.layout = space, function, space.layout
        self.name = space.function(function)
        self.e = self.expressions(space, "g.story" if function.acts else "why")
        self.parameters = [self.e.local(local) for local in function.parameters]
        self.saved: dict[str, None] = {}
        self.lines: list[Line] = []
        self._listening: tuple[str | None, int, int] | None = None  # so that calls in a row share one test
        self.depth, self.span = 1, function.span
        self.quoted = {(function.span.source, function.span.line)}

    def write(self) -> list[Line]:
        function, span = self.function, self.function.span
        self.block(function.body)
        names = ["g", "d"] if function.acts else ["d"]
        if function.waits:
            extra = [name for name in self.saved if name not in self.parameters]
            names += [*(f"{name}=None" for name in self.parameters), "at=0"]
            names += [f"{name}=None" for name in ("got", *extra)]
        else:
            names += self.parameters + ["why=None"] * function.tells
            names += ["outer=None" if function.acts else "work=None"] * function.is_metered
        heading = [f"def {self.name}({', '.join(names)}):"]
        decorators = [self.caching(function.cache)] if function.cache else []
        if function.is_metered and not function.acts:
            decorators = [
                f"@{self.space.helper('charged')}",
                *decorators,
                f"@{self.space.helper('measured')}",
            ]
        heading = decorators + heading
        if span.end:
            file = span.source.path.rpartition("/")[2]
            heading.insert(0, comment(f"{file}:{span.line}: {span.source.line_text(span.line)}"))
        return [*(Line(text, span) for text in heading), *self.lines]

    def caching(self, cache: Cache) -> str:
        space = self.space
        if not cache.is_tabulated:
            slot = space.slot(cache) if cache in self.layout.caches else None
            return f"@{space.helper('cached')}({slot}{', holds_sets=True' * cache.holds_sets})"
        read = [(space.slot(one), one.size) for one in sorted(cache.reads, key=self.layout.slots.__getitem__)]
        places = (f"*range({name}, {name} + {size})" if size > 1 else name for name, size in read)
        return f"@{space.helper('tabulated')}({', '.join(places)})"

    def line(self, text: str) -> None:
        self.lines.append(Line("    " * self.depth + text, self.span))

    @contextmanager
    def inside(self, heading: str) -> Iterator[None]:
        self.line(heading)
        self.depth += 1
        yield
        self.depth -= 1

    def move_to(self, span: Span) -> None:
        self.span = span
        if span.end and (span.source, span.line) not in self.quoted:
            self.quoted.add((span.source, span.line))
            self.line(comment(span.source.line_text(span.line)))

    def last_point(self, *block: ir.Statement) -> int:
        """The number of the last resume point in these, or 0."""
        steps = statements(block if self.function.waits else ())
        points = [step.resume.number for step in steps if isinstance(step, (ir.Ask, ir.Run)) and step.resume]
        return max(points, default=0)

    def block(self, block: ir.Block) -> None:
        points = [self.last_point(step) for step in block]
        last, plain = max(points, default=0), list[ir.Statement]()
        for step, point in zip(block, points, strict=True):
            if not point:
                plain.append(step)
            elif point < last:
                with self.inside(f"if at <= {point}:"):
                    self.waiting(plain, step)
            else:
                self.waiting(plain, step)
        for step in plain:
            self.statement(step)
        if not block:
            self.line("pass")

    def waiting(self, before: list[ir.Statement], step: ir.Statement) -> None:
        """Takes the statements `before`, which are passed over on the way back in."""
        if before or not step.blocks:
            with self.inside("if not at:"):
                for other in before:
                    self.statement(other)
                if isinstance(step, ir.Ask | ir.Run):
                    self.wait(step)
        before.clear()
        if isinstance(step, ir.Ask | ir.Run):
            self.line("at = 0")
            if step.result:
                self.line(f"{self.e.local(step.result)} = got")
        else:
            self.statement(step)

    def wait(self, step: ir.Ask | ir.Run) -> None:
        assert step.resume is not None
        self.move_to(step.span)
        names = sorted(
            self.e.local(local) for local in sorted(step.resume.kept, key=lambda local: local.name)
        )
        self.saved |= dict.fromkeys(names)
        self.line(f"got = {self.invocation(step)}")
        with self.inside(f"if got is {self.space.helper('WAIT')}:"):
            kept = "".join(f", {name}={name}" for name in names)
            self.line(f"return g.wait({self.name}, {step.resume.number}{kept})")

    def invocation(self, step: ir.Ask | ir.Run) -> str:
        values = self.e.values
        if isinstance(step, ir.Ask):
            site = [self.space.site(step.site)] if step.site else []
            site += [self.space.table(step.site.table)] if step.site and step.site.table else []
            return f"g.{_REQUESTS[step.op]}({values(step.args, *site)})"
        callee = str(self.space.function(step.target))
        if self.function.for_tests and not step.target.for_tests:
            return f"g.call({values(step.args, callee, str(step.result is not None))})"
        account = ", outer=outer" * (self.function.is_metered and step.target.is_metered)
        return f"{callee}({values(step.args, 'g', 'd')}{', outer=work' if step.is_counted else account})"

    def statement(self, step: ir.Statement) -> None:
        e = self.e
        self.move_to(step.span)
        match step:
            case ir.Do():
                self.order(step)
            case ir.Assign():
                self.line(f"{e.local(step.local)} = {e.value(step.args[0])}")
            case ir.If():
                self.branches(step)
            case ir.Write():
                self.store(step.variable, e.index(step.args[:-1]), e.value(step.args[-1]))
            case ir.For():
                with self.inside(f"for {e.local(step.local)} in {e.value(step.args[0])}:"):
                    self.block(step.blocks[0])
            case ir.While():
                back_in = "at or " if self.last_point(step) and step.args[0] != ir.TRUE else ""
                with self.inside(f"while {back_in}{e.condition(step.args[0], OR)}:"):
                    self.block(step.blocks[0])
            case ir.Ask() | ir.Run():
                self.line((f"{e.local(step.result)} = " if step.result else "") + self.invocation(step))

    def branches(self, step: ir.If) -> None:
        points = [self.last_point(*block) for block in step.blocks]
        last = max(points)
        passed = 0
        for at, (block, point) in enumerate(zip(step.blocks, points, strict=True)):
            word, passed = "elif" if at else "if", max(passed, point)
            self.span = step.places[at] if at < len(step.places) else step.span
            if at == len(step.args):
                heading = "else:"
            elif 0 < point < last:
                heading = f"{word} (at <= {point}) if at else {self.e.condition(step.args[at], OR)}:"
            elif passed < last:
                heading = f"{word} not at and {self.e.condition(step.args[at], AND)}:"
            else:
                heading = f"{word} {'at or ' * bool(point)}{self.e.condition(step.args[at], OR)}:"
            with self.inside(heading):
                self.block(block)

    def store(self, variable: s.Variable, index: str, new: str) -> None:
        if variable in self.layout.sparse:
            first = self.e.first_value(variable, index)
            self.line(f"{self.space.helper('put')}(d[{self.space.slot(variable)}], {index}, {new}, {first})")
        else:
            self.line(f"{self.e.slot(variable, index)} = {new}")

    def invalidate(self, variable: s.Variable, index: str) -> None:
        space, emptied = self.space, ""
        for cache in (one for one in self.layout.invalidated[variable] if not one.is_tabulated):
            kept = f"d[{space.slot(cache)}]"
            if cache.patch and variable in cache.patch.fields:
                given = f"{space.function(cache.patch.function)}, d, {kept}, {index}"
                self.line(f"{kept} = {space.helper('patched')}({given}) if {kept} else None")
            else:
                emptied += f"{kept} = "
        if emptied:
            self.line(f"{emptied}None")

    def order(self, step: ir.Do) -> None:
        space = self.space
        if step.op is Op.INVALIDATE:
            self.invalidate(ir.subject(step, s.Variable), self.e.value(step.args[0]))
        elif step.op is Op.OPEN_ACCOUNT:
            self.line(f"work = {'outer or ' * self.function.is_metered}{space.helper('Work')}()")
        elif step.op is Op.REFILE:
            index = f"d[{space.index(ir.subject(step, s.Variable))}]"
            self.line(f"{space.helper('refile')}({self.e.values(step.args, index)})")
        else:
            text = self.e.filled(_STATEMENTS[step.op], step).rstrip()
            listener = _listener(step)
            if listener and self._listening != (listener, self.depth, len(self.lines)):
                self.line(f"if {listener}:")
            self.line("    " * bool(listener) + text)
            self._listening = listener, self.depth, len(self.lines)
