"""A question's own words, compiled as extra lines at the end of the scenario."""

from __future__ import annotations

from scn_compiler import NotFound, SourceText, analyse
from scn_compiler.diagnostics import Report, Source, Span
from scn_compiler.syntax import tree
from scn_compiler.syntax.layout import Text
from scn_compiler.syntax.parser import parse_expression
from scn_runtime.errors import ScnError, UsageError
from scn_runtime.rules import Procedure, Rules, Value, Variable
from scn_runtime.tables import Die
from scn_runtime.text import key

from .question import examples, named, with_rolls

QUESTION, GOAL = "the_question_asked", "the_goal_stated"
_TESTS = ("==", "!=", "<", "<=", ">", ">=", "in", "not in", "has", "and", "or", "not")


def _goal_line(goal: str, type: str | None) -> str:
    return f"value {GOAL}({f'result: {type}' if type else ''}): bool = {goal}"


def with_goal(rules: Rules, goal: str, type: str | None) -> Rules:
    """The goal becomes the value GOAL, of a `result` of this type."""
    return _extended(rules, [_goal_line(goal, type)])


def with_question(rules: Rules, question: str, goal: str | None) -> Rules:
    """The question becomes the procedure QUESTION."""
    expression = with_rolls(rules, question)
    span = Span(Source("question", expression), 0, len(expression))
    report = Report()
    type = _type_of(rules, parse_expression(Text(expression, span), report))
    if report.has_errors:
        raise UsageError(f"`{question}` cannot be read as a question. Try one such as {examples(rules)}.")
    lines = [f"procedure {QUESTION}: {type or ''}", f"  {'return ' if type else ''}{expression}"]
    return _extended(rules, lines + ([_goal_line(goal, type)] if goal else []))


def _type_of(rules: Rules, node: tree.Expr | None) -> str | None:
    """Enough to declare the procedure. The compiler then checks it."""
    match node:
        case tree.Roll(dice=inner, times=None, counting=None) | tree.Conditional(then=inner):
            return _type_of(rules, inner)
        case tree.Call(callee=inner) | tree.Index(owner=inner):
            return _type_of(rules, inner)
        case tree.Unary(operator=operator) | tree.Binary(operator=operator) if operator.lower() in _TESTS:
            return "bool"
        case tree.Name(text=name) | tree.Member(name=tree.Name(text=name)):
            return _type_of_name(rules, name)
    return "int"


def _type_of_name(rules: Rules, name: str) -> str | None:
    if table := named(rules.tables, name):
        return table.result
    everything: list[Die | Procedure | Value | Variable] = [*rules.variables, *rules.dice, *rules.values]
    everything += rules.procedures
    types = {key(one.name): one.type for one in everything}
    types |= {key(i): k.name for k in rules.kinds.values() for i in k.names if key(i) not in types}
    return types.get(key(name), "bool" if key(name) in ("any", "all") else "int")


def _extended(rules: Rules, lines: list[str]) -> Rules:
    """Uses the sources that the rules carry, so a built module and a save serve as well as a file."""
    files = {file.name: file for file in rules.files}
    main = rules.files[-1]

    def find(user: SourceText, target: str, is_path: bool) -> SourceText:
        name = dict(files[user.name].uses).get(target)
        if name not in files:
            raise NotFound(f"The text of `{target}` is missing.")
        return SourceText(name, files[name].path, files[name].text)

    analysis = analyse(SourceText(main.name, main.path, "\n".join([main.text, *lines, ""])), find)
    if analysis.rules is not None:
        return analysis.rules
    errors = [found for found in analysis.diagnostics if found.severity == "error"]
    own = [e for e in errors if e.span.source.path == main.path and e.span.start >= len(main.text)]
    if not own:
        raise ScnError(f"{errors[0].span.source.path}:{errors[0].span.line}: {errors[0].message}")
    told = "\n".join(dict.fromkeys(" ".join(filter(None, [e.message, e.help])) for e in own))
    raise UsageError(told.replace(f"`{GOAL}`", "The goal").replace(f"`{QUESTION}`", "The question"))


def no_rules() -> Rules:
    """For a question about plain dice."""

    def find(user: SourceText, target: str, is_path: bool) -> SourceText:
        raise NotFound("No scenario was given.")

    rules = analyse(SourceText("dice", "dice", 'scenario "Dice"\n'), find).rules
    assert rules is not None
    return rules
