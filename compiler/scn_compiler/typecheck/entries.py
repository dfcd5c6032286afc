"""Lists the declarations of all the files, with overridden ones taken out."""

from __future__ import annotations

from typing import Any

from ..diagnostics import Note, key
from ..program import symbols as s
from ..syntax import tree as t
from ..uses import Module
from .world import Entry, World

_INSIDE_A_RULE = (t.Hook, t.Variable, t.Routine, t.Action, t.Escalation)
_INSIDE_AN_ATTRIBUTE = (t.Hook, t.Variable, t.Escalation)
_INSIDE_ADVICE = ("value", "table", "setting", "modify")
_SINGLE = ("language", "title", "version", "sides", "turns", "turn", "seats")
_LEFT_OUT_UNDER_A_PREFIX = ("victory", "points", "turns", "test", "rules in play")
_REPLACED_BY_NAME = (
    "crt", "procedure", "action", "attribute", "rule", "escalation", "option", "die", "region", "alliance",
)  # fmt: skip
_SAME_AS = {"victory for each side": "victory", "scenario": "title", "ruleset": "title"}


def _word(node: Any) -> str:
    word: str = node.word if hasattr(node, "word") else type(node).__name__.lower()
    return _SAME_AS.get(word, word)


def identity(node: Any) -> tuple[str, str] | None:
    """What an override must share with the declaration that it replaces."""
    word = _word(node)
    if word in ("sides", "turns", "turn", "points", "victory", "seats"):
        return word, ""
    if word in ("value", "table", "setting"):
        return "value", key(node.name.text)
    return (word, key(node.name.text)) if word in _REPLACED_BY_NAME else None


def _name(node: Any) -> str | None:
    found = identity(node)
    return found and found[1]


def _is_replaced(node: Any, wanted: tuple[str, str]) -> bool:
    """An option may take a setting's place."""
    is_setting = wanted[0] == "option" and _word(node) == "setting"
    return identity(node) == (("value", wanted[1]) if is_setting else wanted)


def _signature(node: Any) -> list[Any]:
    types = [parameter.type for parameter in getattr(node, "parameters", ())] + [getattr(node, "type", None)]
    return [type and (key(type.name.text), type.shape) for type in types]


def _widened(node: Any, original: Any) -> Any:
    """An `int` will do for a `fraction`, as the result of an override too."""
    new, old = _signature(node)[-1], _signature(original)[-1]
    if new and old and new[0] == "int" and old == ("fraction", new[1]):
        return node._replace(type=node.type._replace(name=node.type.name._replace(text="fraction")))
    return node


def _override(world: World, entry: Entry) -> bool:
    """False if the original must stay, since what uses it would not fit the new one."""
    node, error = entry.node, world.report.error
    wanted = identity(node)
    if wanted is None:
        if not (isinstance(node, t.Listing) and not node.word):
            error(
                "bad-override",
                node.span,
                "This cannot be overridden.",
                "Take `override` away to add it instead.",
            )
        return True
    homes = entry.home.sees - {entry.home}

    def seen(entries: list[Entry]) -> list[Entry]:
        return [e for e in entries if e.home in homes and (not e.private or entry.home.is_inside(e.home))]

    named = seen([e for e in world.listed_as[wanted[1] or wanted[0]] if e in world.entries])
    old = [e for e in named if _is_replaced(e.node, wanted) and not (wanted[1] and e.module.prefix)]
    if wanted[1]:
        public = [e.module for e in old if not e.private]
        old = [e for e in old if e.private or not any(one.shadows(e.module) for one in public)]
    if not old:
        if wanted[1]:
            known = [
                e.node.name.text
                for e in seen(world.entries)
                if (other := identity(e.node)) and other[0] == wanted[0]
            ]
            help = "Take `override` away to declare a new one."
            world.unknown(entry.home, node.name, f"{_word(node)} in a used file", known, help)
        elif not entry.home.incomplete:
            error("bad-override", node.span, f"No used file has `{wanted[0]}`.", "Take `override` away.")
        return True
    node = entry.node = _widened(node, old[0].node)
    if wanted[1] and _signature(node) != _signature(old[0].node):
        note = Note(old[0].node.span, "This is the original.")
        error(
            "bad-override",
            node.span,
            "An override must take and give the same types as the original.",
            None,
            (note,),
        )
        return False
    entry.module, entry.private, entry.is_advice = old[0].module, old[0].private, old[0].is_advice
    entry.original = old[0]
    if isinstance(node, t.Routine) and isinstance(old[0].node, t.Routine):
        entry.symbol = old[0].symbol or old[0]  # for its stages and results, until it has a symbol of its own
    world.entries = [e for e in world.entries if e not in old and e.within not in old]
    return True


def _only_one(world: World, entry: Entry) -> bool:
    word = _word(entry.node)
    for other in world.listed_as[word]:
        is_rival = _word(other.node) == word and (other.home is entry.home or identity(entry.node))
        if is_rival and other in world.entries:
            help = "Keep one." if other.home is entry.home else "To replace it, put `override` first."
            if word == "seats":
                help = "One line can seat several sides, as in `seats p in players for p.team`."
            note = Note(other.node.span, "This is the first.")
            world.report.error(
                "duplicate-name", entry.node.span, f"There is a `{word}` line already.", help, (note,)
            )
            return False
    return True


def _add(world: World, node: Any, module: Module, within: Entry | None, in_advice: bool = False) -> None:
    mark = node.word if isinstance(node, t.Marked) else ""
    node = node.declaration if mark else node
    word = _word(node)
    if module.prefix and word in _LEFT_OUT_UNDER_A_PREFIX:
        return
    if in_advice and word not in _INSIDE_ADVICE:
        help = "Advice holds `value`, `table`, `setting` and `modify` lines. Move this to the left margin."
        world.report.error("misplaced", node.span, "This cannot stand under `advice:`.", help)
        in_advice = False
    if within is not None:
        in_rule = isinstance(within.node, t.Rule)
        allowed = isinstance(node, _INSIDE_A_RULE if in_rule else _INSIDE_AN_ATTRIBUTE)
        if not allowed or (isinstance(node, t.Variable) and node.word != "var" and not in_rule):
            message = f"This cannot stand inside {'a rule' if in_rule else 'an attribute'}."
            world.report.error("misplaced", node.span, message, "Move it to the left margin.")
            within = None
    is_list = isinstance(node, t.Listing) and (not node.word or node.block.rows)
    if mark == "private" and (is_list or getattr(node, "name", None) is None or word in ("test", "show")):
        world.report.error(
            "misplaced", node.span, "This gives no name that could be private.", "Take `private` away."
        )
    entry = Entry(
        node, module, within.module if within else module, mark == "private", mark == "override", within
    )
    entry.in_advice = entry.is_advice = in_advice
    if entry.overrides and not _override(world, entry):
        return
    if word not in _SINGLE or _only_one(world, entry):
        world.entries.append(entry)
        world.listed_as[_name(entry.node) or word].append(entry)
    if isinstance(node, t.Attribute | t.Rule | t.RuleFor):
        for inner in node.block.items:
            _add(world, inner, module, entry)
    elif word == "advice":
        for inner in node.block.items:
            _add(world, inner, module, None, in_advice=True)


def list_entries(world: World) -> None:
    for module in world.program.modules:
        for node in module.tree.block.items:
            _add(world, node, module, None)


def set_aside_words(world: World) -> None:
    """`words` is no keyword, so where it is a kind's plural it heads that kind's list."""
    world.word_tables = [
        entry
        for entry in world.having(t.Listing, "")
        if key(entry.node.name.text) == "words"
        and entry.node.block.rows
        and not isinstance(world.terms.find(entry.home, "words"), s.Kind)
    ]
    world.set_aside(world.word_tables)
