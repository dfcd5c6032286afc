"""Runs the samples and commands of a Markdown page. CONTRIBUTING.md lists the kinds of fence."""

import re
import shlex
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from scn_compiler.syntax.parser import parse
from support import cli

FENCE = re.compile(r"^```(.*)\n((?:.*\n)*?)```$", re.MULTILINE)
NOT_RUN = {"sh", "text", "toml", "yaml", "json", "csv", "lua", "markdown", "diff"}


class Fence(NamedTuple):
    line: int
    language: str
    words: list[str]
    text: str


def fences(page):
    for found in FENCE.finditer(page):
        language, *words = found[1].split() or [""]
        yield Fence(page.count("\n", 0, found.start()) + 1, language, words, found[2])


def python(*arguments):
    done = subprocess.run([sys.executable, *arguments], capture_output=True, encoding="utf-8", timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def run_scn_sample(fence, name, scn):
    if "fragment" in fence.words:
        assert [found.message for found in parse("fragment.scn", fence.text).diagnostics] == []
        return
    name = name or f"sample_{fence.line}.scn"
    Path(name).write_text(fence.text, encoding="utf-8")
    if "faulty" in fence.words:
        scn("check", "--strict", name, code=1)
    else:
        scn("check", name)
        scn("test", name)


def assert_shown(promised, output):
    """Each promised line is in the output, in order."""
    at, output = 0, re.sub(r"[ \t]+", " ", output)
    for line in filter(None, (" ".join(line.split()) for line in promised)):
        found = re.compile(".*".join(re.escape(part.strip()) for part in line.split("..."))).search(
            output, at
        )
        assert found, f"The output lacks {line!r}:\n{output}"
        at = at if line == "..." else found.end()


def run_console(text, monkeypatch, scn):
    before, *commands = re.split(r"^\$ ", text.replace("\\\n", " "), flags=re.MULTILINE)
    assert commands and not before.strip(), "A console fence starts with a `$ ` line."
    for command in commands:
        line, *promised = command.split("\n")
        program, *arguments = shlex.split(line, comments=True)
        assert not {"|", ">", "&&"} & set(arguments), "Put a line that needs a shell in an `sh` fence."
        if program == "cd":
            monkeypatch.chdir(arguments[0])
        elif program == "python":
            assert_shown(promised, python(*arguments))
        else:
            assert program == "scn", f"`{program}` is not run. Put it in an `sh` fence."
            exits = re.search(r"# exits (\d)", line)
            ran = scn(*arguments, code=int(exits[1]) if exits else 0, input="quit\n")
            assert_shown(promised, ran.out + ran.err)


def run_page(page, monkeypatch, scn=cli.scn):
    names = {"__name__": "sample"}
    for fence in fences(page):
        name = next((word.removeprefix("file=") for word in fence.words if word.startswith("file=")), None)
        try:
            if name:
                Path(name).parent.mkdir(parents=True, exist_ok=True)
                Path(name).write_text(fence.text, encoding="utf-8")
            if fence.language == "scn":
                run_scn_sample(fence, name, scn)
            elif fence.language == "console":
                run_console(fence.text, monkeypatch, scn)
            elif fence.language == "python":
                if not name:
                    exec(compile(fence.text, f"the sample at line {fence.line}", "exec"), names)
            else:
                assert fence.language in NOT_RUN, "Say what this fence holds."
        except Exception as error:
            error.add_note(f"In the fence at line {fence.line}.")
            raise
