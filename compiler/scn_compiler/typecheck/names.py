"""What a name, a label or `a.b` stands for."""

from __future__ import annotations

from ..diagnostics import Note, Span, key, nearest
from ..program import symbols as s
from ..program.nodes import BROKEN, NOTHING, Const, Expr, Get, Op, get, number, op, read, test
from ..program.operations import Operator
from ..program.types import BOOL, FRACTION, INT, LARGEST, PATH, TEXT, Type
from ..syntax import tree as t
from . import arithmetic, calls, expressions, places, routes
from .namespace import unshadowed
from .scope import Scope
from .world import Named

BUILT_IN = ("current_turn", "active", "active_seat", "current_phase", "game_over", "to_move", "here", "this")


def dotted(node: t.Expr) -> t.Name | None:
    """`west.4` as one name."""
    if isinstance(node, t.Name | t.Number):
        return t.Name(node.span, node.text)
    owner = dotted(node.owner) if isinstance(node, t.Member) else None
    return (
        t.Name(node.span, f"{owner.text}.{node.name.text}") if owner and isinstance(node, t.Member) else None
    )


def instance(scope: Scope, name: Named, kind: s.Kind | None) -> Expr | None:
    """None, in silence, if there is no such instance."""
    found = unshadowed(scope.world.instances_named(scope.module, name.text, kind))
    if len(found) > 1:
        maps = scope.program.map.instances
        forms = [one.name if one.on_map and len(maps) > 1 else f"{one.kind.name}.{one.name}" for one in found]
        help = "Write " + " or ".join(f"`{form}`" for form in forms[:4]) + "."
        return scope.error(
            "ambiguous-name", name.span, f"`{name.text}` could mean several things here.", help
        )
    if found:
        scope.world.refer(name.span, found[0])
    return Const(found[0].kind.type, found[0].number) if found else None


def _titled(kind: s.Kind, name: str) -> s.Instance | None:
    columns = (field.initial or () for field in kind.fields.values() if field.type == TEXT)
    numbers = (
        at for column in columns for at, title in enumerate(column) if title and key(title) == key(name)
    )
    titled = (one for one in kind.instances if one.title and key(one.title) == key(name))
    return next((kind.instances[at] for at in numbers), next(titled, None))


def unknown(scope: Scope, name: Named, hint: Type | None) -> Expr:
    world, module, kind = scope.world, scope.module, hint.kind if hint else None
    world.forgo()
    if (hint and hint.is_error) or kind in world.broken:
        return BROKEN
    known = [local.name for local in scope.locals.values()]
    known += world.instance_names(module, kind) if kind or hint is None else ()
    known += [phase.name for phase in world.phases.values() if kind is scope.program.phase]
    known += [text for text, _ in world.terms.spellings(module)] + [*BUILT_IN, "true", "false", "none"]
    help = None
    if key(name.text) in ("yes", "no"):
        help = "Outside a table, write `true` or `false`."
    elif holder := next((k for k in scope.program.kinds if key(name.text) in k.fields), None):
        help = f"It is a field of `{holder.name}`, so say whose: `x.{name.text}`."
    elif world.events.find(module, name.text):
        help = f"It is an event. Write `on {name.text}`, not `when` or `if`."
    elif kind and (titled := _titled(kind, name.text)):
        help = f"`{titled.name}` has that title, and goes by its own name here."
    elif kind and 0 < len(kind.instances) <= 12 and kind is not scope.program.attribute:
        can_add = kind.plural and kind.span and kind.module is not module
        help = f"Choose from {', '.join(one.name for one in kind.instances)}"
        help += f", or list it under `{kind.plural}:`." if can_add else "."
    elif name.span.source.text.startswith(" = ", name.span.end):
        help = f"To make a new name, write `let {name.text} = …`."
    elif name.span.source.text.startswith((" += ", " -= "), name.span.end):
        help = f"Declare it first, as in `var {name.text}: int = 0`."
    is_result = kind and any(
        table.type == kind.type and table.span == kind.span for table in scope.program.tables
    )
    what = "value or instance" if kind is None else f"result of `{kind.name}`" if is_result else kind.name
    if kind is scope.program.sector and (extent := places.off_the_map(scope.program, name.text)):
        known, help = [], extent
    world.unknown(module, name, what, known, help)
    return BROKEN


def whole_number(scope: Scope, node: t.Number, hint: Type | None) -> Expr:
    kind = hint.kind if hint else None
    if kind is not None:
        return instance(scope, node, kind) or unknown(scope, node, hint)
    if (
        node.text[0] == "0"
        and node.text != "0"
        and hint not in (INT, FRACTION)
        and (label := instance(scope, node, None))
    ):
        return label
    if len(node.text.lstrip("0")) > 10 or int(node.text[-10:]) > LARGEST + 1:
        return scope.error(
            "bad-number", node.span, "This number is too large.", f"Numbers go up to {LARGEST}."
        )
    return number(int(node.text[-10:]))


def _own_field(scope: Scope, name: t.Name) -> Expr | None:
    """Inside an attribute, its own `var` needs no `here.`."""
    owner = scope.owner
    kind = owner.bearer.type.kind if isinstance(owner, s.Attribute) else None
    for field in scope.world.fields[kind].anywhere(name.text) if kind else ():
        entry = scope.world.declarations.get(field)
        if entry and isinstance(owner, s.Attribute) and entry.owner is owner:
            scope.world.refer(name.span, field)
            return read(field, get(owner.bearer))
    return None


def _built_in(scope: Scope, name: t.Name) -> Expr | None:
    program, word = scope.program, key(name.text)
    if word in ("current_turn", "active", "current_phase"):
        return read(getattr(program, word))
    if word == "game_over":
        return test(Operator.NOT_EQUAL, read(program.result), NOTHING)
    if word == "bool":
        return Const(BOOL.many, (False, True))
    if word == "active_seat":
        if program.seats is None:
            return scope.error(
                "misplaced", name.span, "This game has no `seats`.", "Write `active` for the side."
            )
        return read(program.active_seat)._replace(type=program.seats.kind.type)
    if word == "to_move":
        if scope.body.sort not in ("test", "procedure"):
            return scope.error(
                "misplaced", name.span, "`to_move` is for tests.", "In a rule, write `active`."
            )
        scope.body.uses_tester = True
        return op(Operator.TO_MOVE, program.side.type.maybe)
    if word in ("here", "this"):
        if isinstance(scope.owner, s.Attribute):
            return get(scope.owner.bearer)
        return scope.error("misplaced", name.span, f"`{name.text}` has a meaning only inside an attribute.")
    return None


def term(scope: Scope, name: t.Name, symbol: s.Symbol) -> Expr:
    """A declared name, with no brackets after it."""
    if not isinstance(symbol, s.Kind | s.Group | s.Variable | s.Rule):
        return calls.call_of(scope, name.span, name, symbol, None)
    scope.world.refer(name.span, symbol)
    if isinstance(symbol, s.Kind):
        scope.world.ranged_over.append(symbol)
        return scope.world.all_of(symbol)
    if isinstance(symbol, s.Group):
        return Const(symbol.kind.type.many, symbol.members or ())
    if isinstance(symbol, s.Rule):
        return Op(BOOL, (), Operator.IN_FORCE, (symbol, name.span))
    if symbol.index:
        form = f"{name.text}[{', '.join(kind.name for kind in symbol.index)}]"
        return scope.error(
            "wrong-arguments", name.span, f"Say which `{name.text}` is meant.", f"Write `{form}`."
        )
    return read(symbol)


def _declared(scope: Scope, name: t.Name, hint: Type | None, wants_set: bool = False) -> Expr | None:
    """An instance, a term and an enum may share a name. The place tells which is meant, where it can."""
    world = scope.world
    if hint and hint.kind and (found := instance(scope, name, hint.kind)):
        return found
    symbol, kind = world.terms.find(scope.module, name.text), world.types.find(scope.module, name.text)
    enum = kind if kind is not None and kind.is_enum else None
    wants_enum = enum is not None and (wants_set or (hint is not None and hint.kind is enum))
    is_called = isinstance(symbol, s.Table | s.Die | s.Procedure) or getattr(symbol, "parameters", None)
    if symbol is None or is_called or symbol.span is None:
        takes_instance = not wants_enum
    else:
        namesakes = (
            world.instances_named(scope.module, name.text, None) if hint is None and not wants_set else ()
        )
        takes_instance = any(world.prefers(one.module, symbol.module) for one in namesakes)
    if takes_instance and (found := instance(scope, name, None)):
        return found
    if enum is not None and (
        symbol is None
        or (isinstance(symbol, s.Die | s.Table) and hint != enum.type)
        or world.prefers(enum.module, symbol.module)
    ):
        return term(scope, name, enum)
    return symbol and term(scope, name, symbol)


def lookup(scope: Scope, name: t.Name, hint: Type | None, wants_set: bool = False) -> Expr:
    if local := scope.locals.get(key(name.text)):
        scope.world.refer(name.span, local)
        return get(local)
    found = _own_field(scope, name) or _declared(scope, name, hint, wants_set) or _built_in(scope, name)
    return found or arithmetic.written_fraction(scope, name) or unknown(scope, name, hint)


def is_vague(scope: Scope, node: t.Expr) -> bool:
    """Whether its type should be taken from what it is compared or joined with."""
    match node:
        case t.Number() | t.Constant(value=None):
            return True
        case t.Name(text=text) if key(text) not in scope.locals and key(text) not in BUILT_IN:
            found = scope.world.instances_named(scope.module, text, None)
            is_term = scope.world.terms.find(scope.module, text) is not None
            return len(found) + is_term + (key(text) in scope.world.phases) != 1 or not (found or is_term)
        case t.SetLiteral(arguments=parts):
            return all(not (part.where or part.binder) and is_vague(scope, part.value) for part in parts)
        case t.Binary(operator="..", left=left, right=right):
            return is_vague(scope, left) and is_vague(scope, right)
        case t.Conditional(results=results):
            return all(is_vague(scope, result) for result in results)
    return False


def _qualified(scope: Scope, node: t.Member, hint: Type | None) -> Expr | None:
    """A name with a file's prefix, a map's name or a kind's name before it."""
    whole, first = dotted(node), dotted(node.owner)
    if whole is None or first is None or key(first.text.partition(".")[0]) in scope.locals:
        return None
    if found := _declared(scope, whole, hint):
        return found
    world, program = scope.world, scope.program
    kind = world.types.find(scope.module, first.text)
    if kind is not None and (found := instance(scope, node.name, kind)):
        world.refer(first.span, kind)
        return found
    for module in scope.module.sees:
        if key(module.prefix) == key(first.text):
            symbol = world.terms.find(module, node.name.text)
            if isinstance(symbol, s.Kind):
                world.forgo()
                return Const(
                    symbol.type.many, tuple(i.number for i in symbol.instances if i.module is module)
                )
            return (
                term(scope, node.name, symbol)
                if symbol and not symbol.private
                else unknown(scope, whole, hint)
            )
    if (
        world.instances_named(scope.module, first.text, program.map)
        and key(node.name.text) not in program.map.fields
    ):
        return unknown(scope, whole, program.sector.type)
    is_other = world.terms.find(scope.module, first.text) or world.instances_named(
        scope.module, first.text, None
    )
    if kind is not None and not is_other and not _own_field(scope, first):
        return unknown(scope, node.name, kind.type)
    return None


def _clock_state(scope: Scope, clock: Op, name: t.Name) -> Expr:
    escalation, word = clock.detail, key(name.text)
    if word == "turns":
        return read(escalation.turns, *clock.args)
    if word in s.STATUSES:
        return test(Operator.EQUAL, read(escalation.status, *clock.args), number(s.STATUSES.index(word)))
    help = "It has `waiting`, `running`, `succeeded`, `failed` and `turns`."
    suggestion = nearest(name.text, [*s.STATUSES, "turns"])
    scope.world.report.error(
        "unknown-name", name.span, f"An escalation has no `{name.text}`.", help, (), suggestion
    )
    return BROKEN


def member(scope: Scope, node: t.Member, hint: Type | None) -> Expr:
    if found := _qualified(scope, node, hint):
        return found
    if isinstance(node.owner, t.Number):
        owner = instance(scope, node.owner, None) or unknown(scope, node.owner, scope.program.sector.type)
    else:
        owner = expressions.check(scope, node.owner, _holder_of(scope, node))
    if isinstance(owner, Op) and owner.word is Operator.CLOCK:
        return _clock_state(scope, owner, node.name)
    kind = owner.type.kind
    if owner.type.is_error:
        return BROKEN
    if owner.type in (PATH, PATH.maybe):
        return routes.field(scope, owner, node)
    if kind is None or owner.type.shape not in ("", "?"):
        help = (
            f"Take one member at a time, as in `x.{node.name.text} for x in …`."
            if owner.type.is_many
            else None
        )
        message = f"`{node.owner.span.code}` is {expressions.a(owner.type)}, which has no fields."
        return scope.error("type-mismatch", node.name.span, message, help)
    field = field_of(scope, kind, node.name)
    return read(field, scope.insist(owner, node.owner.span)) if field else BROKEN


def _holder_of(scope: Scope, node: t.Member) -> Type | None:
    """Of instances that share a name, the one that has the field is meant."""
    if not isinstance(node.owner, t.Name):
        return None
    found = scope.world.instances_named(scope.module, node.owner.text, None)
    if found[1:]:
        scope.world.forgo()
    kinds = {one.kind for one in unshadowed([one for one in found if key(node.name.text) in one.kind.fields])}
    return kinds.pop().type if len(kinds) == 1 else None


def field_of(scope: Scope, kind: s.Kind, name: t.Name) -> s.Variable | None:
    world, spellings = scope.world, (name.text, "_".join(name.text.split()))
    for spelling in spellings:
        if seen := world.field(scope.module, kind, spelling):
            if seen.name == "attributes":  # whether it can change is not yet known
                world.forgo()
            world.refer(name.span, seen)
            return seen
    field = next((one for spelling in spellings for one in world.fields[kind].anywhere(spelling)), None)
    scope.program.unknown_names.append((name.span, "field", [one.name for one in kind.fields.values()]))
    if field is not None and field.span is not None:
        note = Note(field.span, "It is declared here.")
        message = f"This file does not `use` the one that gives `{kind.name}` its `{name.text}`."
        message = (
            f"`{name.text}` is private to the ruleset that declares it."
            if field.module in scope.module.sees
            else message
        )
        scope.world.report.error("unknown-name", name.span, message, None, (note,))
    elif not scope.world.may_be_unread(scope.module, name.text):
        names = [one.name for one in kind.fields.values()]
        help = f"It has {', '.join(names[:20])}." if names else f"Add it under `extend {kind.name}:`."
        if isinstance(scope.world.terms.find(scope.module, name.text), s.Value):
            help = f"`{name.text}` is a value, so write `{name.text}(…)`."
        message = f"`{kind.name}` has no field called `{name.text}`."
        scope.world.report.error(
            "unknown-name", name.span, message, help, suggestion=nearest(name.text, names)
        )
    return None


def assignable(scope: Scope, node: t.Expr, span: Span) -> Expr:
    """A local or a variable that may be given a new value."""
    target = expressions.check(scope, node)
    variable = getattr(target, "variable", None)
    if target.type.is_error or (isinstance(target, Get) and target.local.mutable):
        return target
    if variable is scope.program.current_turn and scope.body.sort in ("test", "procedure"):
        scope.body.uses_tester = True
        return target
    if variable is not None and variable.role == "field" and variable.name == "attributes":
        return scope.error(
            "not-assignable", span, "Attributes are not assigned.", "Use `attach` and `detach`."
        )
    if variable is not None and variable.mutable and variable.role != "internal":
        if scope.body.sort == "value":
            return scope.error("misplaced", span, "A value cannot change the game.", "Make it a `procedure`.")
        return target
    help = "Only a `var` changes."
    if isinstance(target, Get):
        help = f"Make a name that can change with `var {target.local.name} = …`."
    elif variable is not None and variable.role == "option":
        help = f"An option is fixed for the game. In a test, write `with {variable.name} = …`."
    elif variable is not None and variable.role == "field" and variable.span:
        help = f"Declare the field as `var {variable.name}: …`."
    return scope.error("not-assignable", node.span, f"`{node.span.code}` cannot be changed.", help)
