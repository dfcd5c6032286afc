"""`on`, `modify`, `forbid`, `waive` and `include`, and the attributes that bundle them."""

from __future__ import annotations

from .. import limits
from ..diagnostics import key
from ..program import nodes as n
from ..program import symbols as s
from ..program.folding import folded
from ..program.nodes import Const, Local
from ..program.types import ERROR
from ..syntax import tree as t
from ..syntax.strings import one_line, plain_text
from . import calls, patterns, statements
from . import expressions as e
from .scope import Scope
from .world import Entry, World


def _stage(scope: Scope, node: t.Hook, target: s.Routine) -> int:
    if node.stage is None:
        return target.default_stage
    for at, stage in enumerate(target.stages):
        if key(stage.name) == key(node.stage.text):
            scope.world.refer(node.stage.span, stage)
            return at
    known = [stage.name for stage in target.stages]
    help = f"`{target.name}` has {', '.join(known)}." if known else f"`{target.name}` has no `stages` line."
    scope.world.unknown(scope.module, node.stage, "stage", known, help)
    return 0


def _include(scope: Scope, node: t.Hook) -> None:
    owner = scope.owner
    if not isinstance(owner, s.Attribute) or node.value is None:
        scope.error("misplaced", node.span, "`include` belongs in an attribute.")
        return
    included = e.expect(scope, node.value, scope.program.attribute.type, "What is included")
    other = calls.attribute_of(scope, included)
    if (
        other
        and other.bearer.type != owner.bearer.type
        and ERROR not in (other.bearer.type, owner.bearer.type)
    ):
        scope.error(
            "type-mismatch",
            node.value.span,
            f"`{other.name}` is an attribute of {e.a(other.bearer.type)}, not of {e.a(owner.bearer.type)}.",
        )
    elif other is None and not (isinstance(included, n.Get) and included.local in owner.parameters):
        e.constant(scope, included, node.value, "What is included")
    scope.world.forgo()
    owner.includes.append((folded(included), e.condition(scope, node.guard), node.span))


def _sentence(scope: Scope, node: t.Hook) -> n.Expr | None:
    found = None
    for line in node.block.words:
        if found or line.word != "told" or line.part:
            scope.error("bad-words", line.span, "A handler takes one `told` line, and no other words.")
        else:
            found = e.message(scope, line.text)
    return found


def read_hook(world: World, entry: Entry) -> None:
    node: t.Hook = entry.node
    scope = Scope.of(world, entry, "rule" if node.word == "on" else "value")
    if node.word == "include":
        return _include(scope, node)
    after = node.message or (node.block.items[0] if node.block.items else None)
    head = one_line(node.span.code[: after.span.start - node.span.start if after else None]).rstrip(": ")
    clause = world.program.clause(
        node.word, head, plain_text(node.message or node.block.text), node.span, scope.credit
    )
    tag = node.tag and key(node.tag.text)
    if node.word == "waive" and node.tag and key(node.tag.text) not in world.hook_names:
        help = "`waive` takes a name given with `as`, an attribute, a rule, a stage, `lowering` or `raising`."
        world.unknown(scope.module, node.tag, "restriction", world.hook_names.values(), help)
    elif (
        node.word == "waive"
        and node.tag
        and isinstance(waived := world.terms.find(scope.module, node.tag.text), s.Attribute | s.Rule)
    ):
        world.refer(node.tag.span, waived)
        tag = key(waived.name) if waived in world.renamed else tag
    for written in node.patterns or [None]:
        inner, pattern = patterns.read(scope, written, node.word) if written else (scope, None)
        hook = s.Hook(clause, scope.owner, pattern, n.TRUE, once=node.once, tag=tag)
        if node.word == "modify":
            hook.it = Local("it", (pattern and pattern.target.type) or ERROR)
            inner = inner.inner([hook.it])
        hook.guard = e.condition(inner, node.guard)
        inner = inner.assuming(hook.guard)
        if hook.it and node.value:
            hook.value = e.expect(
                inner, node.value, hook.it.type, f"A new `{pattern.target.name}`" if pattern else "This"
            )
        elif node.word == "forbid":
            hook.value = e.message(
                inner, node.message or node.block.text or _owners_text(entry), f"It is forbidden: {head}."
            )
        if string := node.message or node.block.text:
            hook.message = e.message(inner, string)
        if node.word == "on":
            hook.told = _sentence(inner, node)
            hook.body = statements.body(inner, node.block)
        if pattern or not written:
            hook.stage = _stage(scope, node, pattern.target) if pattern else 0
            world.program.hooks.append(hook)
        if pattern:
            entry.symbol = pattern.target


def _owners_text(entry: Entry) -> t.String | None:
    text: t.String | None = entry.within.node.block.text if entry.within else None
    return text


def read_condition(world: World, entry: Entry) -> None:
    entry.symbol.condition = e.condition(Scope.of(world, entry), entry.node.condition)


def read_wording(world: World, entry: Entry) -> None:
    attribute: s.Attribute = entry.symbol
    scope = Scope(world, entry.home, attribute).inner(attribute.parameters)
    attribute.wording = e.message(scope, entry.node.block.text)


def close_applications(world: World) -> None:
    """Numbers every attribute that one with arguments makes from them, such as `include cover(steps)`."""
    program, done = world.program, 0
    while done < len(program.applications):
        for attribute, arguments in list(program.applications)[done:]:
            done += 1
            values = {
                p: Const(p.type, value) for p, value in zip(attribute.parameters, arguments, strict=True)
            }
            for made in attribute.applied:
                assert isinstance(made, n.Op)
                (other, span), parts = made.detail, [folded(n.substitute(part, values)) for part in made.args]
                if len(program.applications) > limits.APPLICATIONS:
                    message = f"This makes attributes without end, or more than {limits.APPLICATIONS:,}."
                    return world.report.error("over-limit", span, message)
                if all(isinstance(part, Const) for part in parts):
                    program.application(other, tuple(part[1] for part in parts))
                else:
                    world.report.error(
                        "not-constant", span, "An attribute's arguments must be known before play."
                    )
