"""The bodies of values, procedures and actions."""

from __future__ import annotations

from ..diagnostics import Note, key
from ..program import nodes as n
from ..program import symbols as s
from ..program.nodes import Const
from ..program.operations import Command, Operator
from ..program.types import blank
from ..syntax import tree as t
from ..syntax.strings import one_line
from . import expressions as e
from . import offers, provisos, statements, tables
from .scope import Scope
from .world import Entry, World


def _scope(world: World, entry: Entry, sort: str) -> Scope:
    scope = Scope.of(world, entry, sort).inner(entry.symbol.parameters)
    scope.body.returns = entry.symbol.type
    e.message(scope, entry.node.block.text)
    return scope


def _steps(scope: Scope, routine: s.Routine, written: t.Block) -> None:
    routine.body = statements.body(scope, written)
    if (
        routine.type is not None
        and routine.span
        and not n.always_leaves(routine.body, (Command.RETURN, Command.FAIL))
    ):
        help = "End every way through it with `return …`."
        scope.error(
            "missing-return",
            routine.span,
            f"`{routine.name}` can finish without giving {e.a(routine.type)}.",
            help,
        )


def _setting(scope: Scope, setting: s.Value, node: t.Variable) -> None:
    assert setting.type is not None
    world, span = scope.world, node.span
    value = node.value and e.expect(scope, node.value, setting.type, f"The default of `{setting.name}`")
    if setting in world.filled:
        span, value = world.filled[setting]
    if value is None and setting.type.shape:
        value = Const(setting.type, blank(setting.type))
    elif value is None:
        world.forgo()
        complaint = f"The setting `{setting.name}` is not filled in."
        value, main = n.op(Operator.FAIL, setting.type, n.words(complaint)), world.program.main
        heading = main.heading("scenario")
        if (
            heading
            and not world.may_be_unread(main, setting.name)
            and not world.report.mentions("unknown-name", main.tree.source)
        ):
            note = Note(node.name.span, setting.text or "It is declared here.")
            world.report.error(
                "missing-cell", heading.span, complaint, f"Add a line like `{setting.name}: …`.", (note,)
            )
    setting.body = n.returning(span, value)


def read_value(world: World, entry: Entry) -> None:
    value, node, scope = entry.symbol, entry.node, _scope(world, entry, "value")
    if node.word == "table":
        value.body = n.returning(node.span, tables.read_lookup(scope, value, node))
        return
    lines = tuple(line for line in node.block.items if not isinstance(line, t.Clause))
    if node.word == "setting":
        _setting(scope, value, node)
    elif node.word == "event" or node.value is not None:
        if lines:
            help = (
                "Put what follows from it under `on …:`."
                if node.word == "event"
                else "Use either `= …` or a block with `return`."
            )
            scope.error(
                "misplaced", lines[0].span, "Only rule text, provenance and `stages` can stand here.", help
            )
        if node.value is not None:
            value.body = n.returning(node.span, e.expect(scope, node.value, value.type, f"`{value.name}`"))
    else:
        _steps(scope, value, node.block._replace(items=lines))


def read_procedure(world: World, entry: Entry) -> None:
    scope = _scope(world, entry, "procedure")
    _steps(scope, entry.symbol, entry.node.block)
    entry.symbol.for_tests = scope.body.uses_tester


def read_action_heading(world: World, entry: Entry) -> Scope:
    action, node = entry.symbol, entry.node
    scope = offers.bind(Scope.of(world, entry, "rule"), action, node.binders)
    action.parameters = tuple(binder.local for binder in action.binders)
    action.wording = tuple(one_line(binder.span.code) for binder in node.binders)
    action.phases = tuple(
        dict.fromkeys(phase for name in node.phases if (phase := world.phase(entry.home, name)))
    )
    action.rule = entry.owner if isinstance(entry.owner, s.Rule) else None
    for at, binder in enumerate(node.binders):
        if any(key(other.name.text) == key(binder.name.text) for other in node.binders[:at]):
            scope.error("duplicate-name", binder.name.span, f"`{binder.name.text}` is declared twice.")
    return scope


def read_action(scope: Scope, world: World, entry: Entry) -> None:
    action, node, program = entry.symbol, entry.node, world.program
    action.clause = program.clause("action", action.name, action.text, node.span, scope.credit)
    e.message(scope, node.block.text)
    if node.by:
        provisos.read_by(scope, action, node.by)
    spending = provisos.read_once(scope, action, node.once) if node.once else ()
    lets, lines = provisos.read_leading(scope, action, node.block.items)
    action.body = (*lets, *spending, *statements.body(scope, node.block._replace(items=lines)))


def read_extension(world: World, entry: Entry) -> None:
    phases = [phase for name in entry.node.phases if (phase := world.phase(entry.home, name))]
    if action := world.resolve(world.actions, entry.home, entry.node.name, "action"):
        action.phases = tuple(dict.fromkeys([*action.phases, *phases]))
