"""Checks many files, on every core."""

from __future__ import annotations

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import NamedTuple

from scn_compiler.diagnostics import Diagnostic
from scn_compiler.typecheck.incremental import expecting_more
from scn_runtime.errors import ScnError

from ..compiling import CheckedFile, check_file
from ..processes import cores, pool
from ..project import is_tests

_FILES_FOR_A_WORKER = 3  # fewer would not repay its start
_Assumption = tuple[str, int, str, str]  # its file, where it starts, its subject and its text


class Play(NamedTuple):
    games: int
    saves: Path


class Findings(NamedTuple):
    diagnostics: list[Diagnostic]
    files: int = 0
    assumptions: int = 0
    own_assumptions: int = 0  # those that are not in used files
    played: int = 0  # scenarios
    broken: int = 0  # files whose errors kept them from being searched for warnings
    read: frozenset[Path] = frozenset()


class _OfOneFile(NamedTuple):
    diagnostics: tuple[Diagnostic, ...]
    read: tuple[Path, ...]
    path: str | None = None  # None if it does not compile
    assumed: tuple[_Assumption, ...] = ()
    was_played: bool = False
    parts: tuple[Path, ...] = ()


def check_files(files: list[Path], play: Play | None = None, jobs: int | None = None) -> Findings:
    """The findings are the same for any number of `jobs`."""
    with _few_collections(), expecting_more() if files[1:] else nullcontext():
        results = _each(files, play, jobs)
    # A part of a scenario may name its sides and places, so it is judged where it is used.
    parts = {path for one in results for path in one.parts}
    results = [
        one._replace(diagnostics=(), path="")
        if one.path is None and parts.intersection(one.read[:1])
        else one
        for one in results
    ]
    # A fault in a file that several others use is reported once.
    once = {(d.span.source.path, d.span.start, d.code, d.message): d for r in results for d in r.diagnostics}
    assumed, mains = {note for one in results for note in one.assumed}, {one.path for one in results}
    return Findings(
        [once[at] for at in sorted(once)],
        len(files),
        len(assumed),
        sum(path in mains for path, *_ in assumed),
        sum(one.was_played for one in results),
        sum(one.path is None for one in results),
        frozenset(path for one in results for path in one.read),
    )


def _each(files: list[Path], play: Play | None, jobs: int | None) -> list[_OfOneFile]:
    # The first loads the compiler and the ruleset, which forked workers then share.
    check, rest = partial(_check, play=play), files[1:]
    results = list(map(check, files[:1]))
    gc.freeze()
    workers = min(jobs or cores(), len(rest) // (1 if play or jobs else _FILES_FOR_A_WORKER))
    vie_for_a_name = play and len({file.stem.casefold() for file in files}) < len(files)  # for their saves
    if workers < 2 or vie_for_a_name:
        return [*results, *map(check, rest)]
    from concurrent.futures import BrokenExecutor

    try:
        with pool(workers, gc.set_threshold, *gc.get_threshold()) as executor:
            return [*results, *executor.map(check, rest)]
    except BrokenExecutor:
        raise ScnError("A worker process was killed, perhaps for want of memory. Try --jobs 1.") from None


@contextmanager
def _few_collections() -> Iterator[None]:
    """Nearly all that a check makes lives until it is over, so looking for garbage sooner only costs time."""
    usual = gc.get_threshold()
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)  # nor is it worth looking for as Python ends
    try:
        yield
    finally:
        gc.unfreeze()
        gc.set_threshold(*usual)


def _check(file: Path, play: Play | None) -> _OfOneFile:
    checked = check_file(file)
    found = _findings(file, checked, play)
    if checked.program:
        checked.program.discard()
    return found


def _findings(file: Path, checked: CheckedFile, play: Play | None) -> _OfOneFile:
    diagnostics, program = checked.diagnostics, checked.program
    parts = tuple(checked.files[one.file.name] for one in (program.modules if program else ()) if one.host)
    if not checked.compiles:
        return _OfOneFile(diagnostics, tuple(checked.files.values()), parts=parts)
    is_game = program.turn and not (program.main.heading("ruleset") or is_tests(file))
    if was_played := bool(play and is_game and not checked.has_errors):
        from scn_compiler.lint.waivers import waive
        from scn_compiler.lint.wording import heading_of

        from .playing import Trial

        rules = checked.rules
        assert play and rules and checked.project
        found = Trial(rules, heading_of(program), play.saves).run(play.games)
        diagnostics += checked.project.judge(waive(program, found))
    assumed = tuple(
        (note.span.source.path, note.span.start, note.subject, note.text)
        for note in program.provenance
        if note.kind == "assumed"
    )
    return _OfOneFile(
        diagnostics, tuple(checked.files.values()), program.main.file.path, assumed, was_played, parts
    )
