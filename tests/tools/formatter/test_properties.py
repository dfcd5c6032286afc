"""Real scenarios are untidied at random, as a person might, and then formatted."""

import ast
import re
from itertools import count
from pathlib import Path

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import scnlang.starters
from scn_compiler import analyse
from scnlang.formatter import format_text
from scnlang.project import Finder, bundled
from support.settings import SOAK

STARTERS = Path(scnlang.starters.__file__).with_name("templates")
SMALL = [*(bundled()[name] for name in ("mill_bridge", "pig", "tic_tac_toe")), STARTERS / "square.scn"]
FILES = list(bundled().values()) if SOAK else SMALL
# Text that must be left as it is, or else a mark or a space that may be spaced otherwise.
KEPT = r'("(?:[^"\\]|\\.)*"|`[^`]*`|#.*)'
CODE, ROW = re.compile(KEPT + "|( *, *| +)"), re.compile(KEPT + r"|( *\| *)")


def untidied(text, random, comments=False):
    step = random.choice([" ", "   ", "    ", "\t"])
    numbers, lines = count(), []

    def spaces(least=0):
        return " " * random.randint(least, 3)

    def respaced(found):
        if found[1]:
            return found[1]
        # The compiled rules quote some lines, and so tell `a, b` from `a ,b`.
        mark = found[2].strip()
        return (
            found[2] + spaces() * found[2].endswith(" ") if comments else spaces() + mark + spaces(not mark)
        )

    is_drawing = is_filled_in = False
    for line in text.splitlines():
        code = line.lstrip()
        depth = (len(line) - len(code)) // 2
        is_drawing = code.startswith("map ") or is_drawing and (depth > 0 or not code)
        # A filled-in value keeps its spaces, on the lines that it runs on to as well.
        is_filled_in = bool(re.match(r"\w+: +[^ #]", line)) or is_filled_in and depth > 0
        if not (is_drawing or is_filled_in or re.match(r"\w+:|  (above|below) ", line)):
            code = (ROW if code.startswith("|") else CODE).sub(respaced, code).strip()
        if comments and random.random() < 0.2:
            lines += [f'{spaces()}# note {next(numbers)} | “戦車”, "{{', ""][: random.randint(1, 2)]
        remark = f"{spaces()}#note {next(numbers)}  (" if comments and code and random.random() < 0.2 else ""
        lines.append(step * depth + code + remark + spaces())
    return random.choice(["\n", "\r\n"]).join(lines)


class WithoutPlaces(ast.NodeTransformer):
    def visit_Call(self, node):
        return ast.Constant(None) if ast.unparse(node.func) == "Place" else self.generic_visit(node)

    def visit_keyword(self, node):
        return None if node.arg in ("files", "lines") else self.generic_visit(node)

    def visit_Name(self, node):
        return ast.Name(re.sub(r"(?i)_LINE_[0-9_]+", "", node.id))


def compiled(path, text):
    """The emitted module, without the places and the copy of the source that it holds."""
    find = Finder(path, {path: text})
    analysis = analyse(find.main(), find, optimise=False)
    assert not analysis.has_errors
    return ast.unparse(WithoutPlaces().visit(ast.parse(analysis.module))).split("\n")


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
@settings(max_examples=1 if SOAK else 3, phases=[Phase.generate], deadline=None, derandomize=True)
@given(random=st.randoms(use_true_random=True))
def test_formatting_keeps_the_rules_and_every_comment(path, random):
    text = untidied(path.read_text("utf-8"), random, comments=True)
    formatted = format_text(text)
    assert format_text(formatted) == formatted
    assert re.findall(r"# ?note.*\S", formatted) == re.findall(r"# ?note.*\S", text)
    assert compiled(path, formatted) == compiled(path, text)


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
@settings(max_examples=8, phases=[Phase.generate], deadline=None, derandomize=True)
@given(random=st.randoms(use_true_random=True))
def test_there_is_one_layout(path, random):
    text = path.read_text("utf-8")
    assert format_text(untidied(text, random)).replace("\r\n", "\n") == format_text(text)
