"""Lowered functions as Python. `g` is the game.

A function that waits numbers the places where it can. To wait, it hands `g` that number and the names that
it still needs, and returns. It is then called again with them, with the number as `at` and the answer as
`got`, and passes over every statement before that place.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import NamedTuple

from ..diagnostics import Span
from ..lower.effects import is_wait
from ..lower.form import Cache, Function
from ..lower.waiting import names_to_keep
from ..program import nodes as n
from ..program import symbols as s
from ..program.nodes import Block, Const, Statement
from .expressions import AND, OR, Expressions
from .literals import comment
from .module import Module


class Line(NamedTuple):
    text: str
    span: Span


class Writer:
    expressions = Expressions

    def __init__(self, module: Module, function: Function) -> None:
        self.module, self.function, self.layout = module, function, module.layout
        self.name = module.function(function)
        self.e = self.expressions(module, "g.story" if function.acts else "why")
        self.parameters = [self.e.local(local) for local in function.parameters]
        self.kept = names_to_keep(function.body) if function.waits else {}
        self.saved: dict[str, None] = {}
        self.lines: list[Line] = []
        self.depth, self.span, self.places = 1, function.span, 0
        self.quoted = {(function.span.source, function.span.line)}

    def write(self) -> list[Line]:
        function, span = self.function, self.function.span
        self.block(function.body)
        names = ["g", "d"] if function.acts else ["d"]
        if function.waits:
            extra = [name for name in self.saved if name not in self.parameters]
            names += [
                *(f"{name}=None" for name in self.parameters),
                "at=0",
                *(f"{name}=None" for name in ("got", *extra)),
            ]
        else:
            names += self.parameters + ["why=None"] * function.tells
        heading = [f"def {self.name}({', '.join(names)}):"]
        if function.cache:
            heading.insert(0, self.keeping(function.cache))
        if span.end:
            heading.insert(
                0,
                comment(
                    f"{span.source.path.rpartition('/')[2]}:{span.line}: {span.source.line_text(span.line)}"
                ),
            )
        return [*(Line(text, span) for text in heading), *self.lines]

    def keeping(self, cache: Cache) -> str:
        layout, helper = self.layout, self.module.helper
        slot = layout.name(cache) if cache in layout.slots else None
        if not cache.is_tabulated:
            return f"@{helper('cached')}({slot}{', holds_sets=True' * cache.holds_sets})"
        read = [(layout.name(one), one.size) for one in sorted(cache.reads, key=layout.slots.__getitem__)]
        places = (f"*range({name}, {name} + {size})" if size > 1 else name for name, size in read)
        return f"@{helper('tabulated')}({slot}, {', '.join(places)})"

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

    def waits_in(self, block: Block) -> int:
        return sum(map(is_wait, n.statements(block))) if self.function.waits else 0

    def block(self, block: Block) -> None:
        counts = [self.waits_in((step,)) for step in block]
        plain: list[Statement] = []
        for at, step in enumerate(block):
            if not counts[at]:
                plain.append(step)
            elif any(counts[at + 1 :]):
                with self.inside(f"if at <= {self.places + counts[at]}:"):
                    self.waiting(plain, step)
            else:
                self.waiting(plain, step)
        for step in plain:
            self.statement(step)
        if not block:
            self.line("pass")

    def waiting(self, before: list[Statement], step: Statement) -> None:
        """Takes the statements `before`, which are passed over on the way back in."""
        if before or is_wait(step):
            with self.inside("if not at:"):
                for other in before:
                    self.statement(other)
                if isinstance(step, n.Ask | n.Run):
                    self.wait(step)
        before.clear()
        if isinstance(step, n.Ask | n.Run):
            self.line("at = 0")
            if step.result:
                self.line(f"{self.e.local(step.result)} = got")
        else:
            self.statement(step)

    def wait(self, step: n.Ask | n.Run) -> None:
        self.move_to(step.span)
        self.places += 1
        names = sorted(
            self.e.local(local) for local in sorted(self.kept[id(step)], key=lambda local: local.name)
        )
        self.saved |= dict.fromkeys(names)
        self.line(f"got = {self.invocation(step)}")
        with self.inside(f"if got is {self.module.helper('WAIT')}:"):
            kept = "".join(f", {name}={name}" for name in names)
            self.line(f"return g.wait({self.name}, {self.places}{kept})")

    def invocation(self, step: n.Ask | n.Run) -> str:
        values = self.e.values
        if isinstance(step, n.Ask):
            site = [self.module.site(step.site)] if step.site else []
            site += [self.module.table(step.site.table)] if step.site and step.site.table else []
            return f"g.{step.word}({values(step.args, *site)})"
        callee = str(self.module.function(step.target))
        if self.function.for_tests and not step.target.for_tests:
            return f"g.call({values(step.args, callee, str(step.result is not None))})"
        return f"{callee}({values(step.args, 'g', 'd')})"

    def statement(self, step: Statement) -> None:
        e = self.e
        self.move_to(step.span)
        if isinstance(step, n.Assign):
            self.line(f"{e.local(step.local)} = {e.value(step.args[0])}")
        elif isinstance(step, n.Write):
            self.assign(step)
        elif isinstance(step, n.If):
            self.branches(step)
        elif isinstance(step, n.For):
            with self.inside(f"for {e.local(step.local)} in {e.value(step.args[0])}:"):
                self.block(step.blocks[0])
        elif isinstance(step, n.While):
            back_in = "at or " if self.waits_in(step.blocks[0]) and step.args[0] != n.TRUE else ""
            with self.inside(f"while {back_in}{e.condition(step.args[0], OR)}:"):
                self.block(step.blocks[0])
        elif isinstance(step, n.Ask | n.Run):
            self.line((f"{e.local(step.result)} = " if step.result else "") + self.invocation(step))
        else:
            self.order(step)

    def branches(self, step: n.If) -> None:
        counts = [self.waits_in(block) for block in step.blocks]
        for at, block in enumerate(step.blocks):
            word, later = "elif" if at else "if", any(counts[at + 1 :])
            self.span = step.places[at] if at < len(step.places) else step.span
            if at == len(step.args):
                heading = "else:"
            elif counts[at] and later:
                last = self.places + counts[at]
                heading = f"{word} (at <= {last}) if at else {self.e.condition(step.args[at], OR)}:"
            elif later:
                heading = f"{word} not at and {self.e.condition(step.args[at], AND)}:"
            else:
                heading = f"{word} {'at or ' * bool(counts[at])}{self.e.condition(step.args[at], OR)}:"
            with self.inside(heading):
                self.block(block)

    def tells_of(self, variable: s.Variable) -> bool:
        return self.function.acts and variable.role != "internal"

    def assign(self, step: n.Write) -> None:
        variable, e, layout = step.variable, self.e, self.layout
        which, new = e.index(variable, step.args[:-1]), e.value(step.args[-1])
        is_told = self.tells_of(variable)
        has_followers = ("index", variable) in layout.slots or bool(layout.emptied_by[variable])
        if is_told or has_followers or variable in layout.sparse:
            if not which.replace("_", "").isalnum():
                self.line(f"which = {which}")
                which = "which"
            if not isinstance(step.args[-1], Const | n.Get):
                self.line(f"new = {new}")
                new = "new"
        if is_told:
            self.tell(f"changed(d, {layout.numbers[variable]}, {which}, {new}, {step.owner!r})")
        with self.inside(f"if {e.read(variable, which)} != {new}:") if has_followers else nullcontext():
            self.store(variable, which, new)

    def store(self, variable: s.Variable, which: str, new: str) -> None:
        e, layout, helper = self.e, self.layout, self.module.helper
        if ("index", variable) in layout.slots:
            index = layout.name(("index", variable))
            self.line(f"{helper('refile')}(d[{index}], {which}, {e.read(variable, which)}, {new})")
        if variable in layout.sparse:
            first = e.first_value(variable, which)
            self.line(f"{helper('put')}(d[{layout.name(variable)}], {which}, {new}, {first})")
        else:
            self.line(f"{e.slot(variable, which)} = {new}")
        self.empty_caches(variable)

    def empty_caches(self, variable: s.Variable) -> None:
        if caches := self.layout.emptied_by[variable]:
            self.line("".join(f"d[{self.layout.name(cache)}] = " for cache in caches) + "None")

    def tell(self, call: str) -> None:
        with self.inside("if g.story:"):
            self.line(f"g.story.{call}")

    def order(self, step: n.Do) -> None:
        values = self.e.values(step.args) if step.word != "modified" else ""
        match step.word:
            case "return" | "break":
                self.line(f"{step.word} {values}".rstrip())
            case "fail":
                self.line(f"{self.module.helper('fail')}({values})")
            case "say":
                self.tell(f"said({values}, {step.subject!r})")
            case "picked":
                self.tell(f"picked({self.module.site(step.subject)}, {values})")
            case "credit":
                self.tell(f"credit({values})")
            case "fired":
                self.tell(f"fired({step.subject.number})")
            case "begin phase":
                self.tell(f"began_phase({values})")
            case "begin turn":
                self.line(f"g.begin_turn({values})")
                self.empty_caches(self.module.program.current_turn)
            case "modified":
                (clause, value), (old, new, *arguments) = step.subject, step.args
                numbers = str(clause.number), str(self.module.value_numbers[value])
                told = self.e.values([n.op("record", old.type, *arguments), old, new], "d", "why", *numbers)
                with self.inside(f"if why or d[{self.layout.name('auditor')}]:"):
                    self.line(f"{self.module.helper('modified')}({told})")
            case _:
                self.line(f"g.{step.subject if step.word == 'test' else step.word}({values})")
