"""The examples of `scn explain` do what they say, and the reference page shows them."""

import re
import textwrap
from itertools import groupby
from pathlib import Path

import pytest

from scn_compiler.diagnostics.catalogue import ENTRIES
from support.projects import diagnostics, write
from support.settings import ROOT

PAGE = ROOT / "docs" / "diagnostics.md"
HEADING = "## Codes\n"
CODE_IN_SOURCE = re.compile(
    r'(?:error|warning|Mistake|refuse|Diagnostic)\(\s*(?:\w+,\s*|"(?:error|warning|note)",\s*)?"([a-z-]+)",'
    r'|return "(?:error|warning)", "([a-z-]+)"'
)


def codes_of(entry, text):
    if entry.code == "bad-settings":
        write({"scn.toml": text, "example.scn": "turns 1..6\n"})
    else:
        write({"example.scn": text})
    play = ["--play", "4"] if entry.topic == "Play" else []
    return {(found["severity"], found["code"]) for found in diagnostics("example.scn", *play)}


@pytest.mark.parametrize("entry", [one for one in ENTRIES.values() if one.example], ids=lambda one: one.code)
def test_the_faulty_example_has_its_fault_and_the_repair_has_none(entry, in_scratch):
    # A waiver that cannot be read leaves its warning standing.
    unwaived = {("warning", "look-alike")} if entry.code == "bad-waiver" else set()
    assert codes_of(entry, entry.faulty) == {(entry.severity, entry.code), *unwaived}
    assert codes_of(entry, entry.repaired) == set()


def test_the_catalogue_has_exactly_the_codes_that_are_given():
    sources = [path for folder in ("compiler", "tools") for path in (ROOT / folder).rglob("*.py")]
    found = (pair for path in sources for pair in CODE_IN_SOURCE.findall(path.read_text(encoding="utf-8")))
    assert {"".join(pair) for pair in found} - {"error", "warning", "note"} == set(ENTRIES)


def reference():
    lines = [HEADING, "In each example, `-` marks the faulty lines and `+` their repair.\n"]
    topics = [(topic, list(entries)) for topic, entries in groupby(ENTRIES.values(), lambda one: one.topic)]
    lines += ["| Topic | Codes |", "|---|---|"]
    lines += [f"| {topic} | {', '.join(f'[{e.code}](#{e.code})' for e in some)} |" for topic, some in topics]
    for entry in ENTRIES.values():
        words = f"**{entry.title}** ({entry.severity}). {entry.reason}"
        lines += ["", f"### {entry.code}\n", textwrap.fill(words, 118, break_on_hyphens=False)]
        lines += ["", f"```diff\n{entry.example}```"] if entry.example else []
    return "\n".join(lines) + "\n"


def page_with_reference():
    return PAGE.read_text(encoding="utf-8").partition(HEADING)[0] + reference()


def test_the_reference_page_is_up_to_date():
    script = Path(__file__).relative_to(ROOT).as_posix()
    assert PAGE.read_text(encoding="utf-8") == page_with_reference(), (
        f"Run `PYTHONPATH=tests python {script}`."
    )


if __name__ == "__main__":
    PAGE.write_text(page_with_reference(), encoding="utf-8")
