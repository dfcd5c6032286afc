"""Runs `scn`, in this process or in a new one."""

import json
import os
import subprocess
import sys
from typing import NamedTuple

from click.testing import CliRunner

from scnlang.cli.main import main


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def _expected(ran, code, arguments):
    assert code in (None, ran.code), f"scn {' '.join(arguments)} exited with {ran.code}:\n{ran.out}{ran.err}"
    return ran


def scn(*arguments, code=0, input=None, color=False):
    """Fails unless it exits with `code`, which may be None for any. A bug in scn is raised as it is."""
    words = [str(argument) for argument in arguments]
    result = CliRunner().invoke(main, words, input, {"SCN_DEBUG": "1"}, catch_exceptions=False, color=color)
    return _expected(Ran(result.exit_code, result.stdout, result.stderr), code, words)


def scn_process(*arguments, code=0, input="", env=None, timeout=120, **options):
    words = [str(argument) for argument in arguments]
    done = subprocess.run(
        [sys.executable, "-m", "scnlang", *words],
        input=input,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"SCN_DEBUG": "1"} | (env or {}),
        timeout=timeout,
        **options,
    )
    assert "Traceback" not in done.stderr, done.stderr
    return _expected(Ran(done.returncode, done.stdout, done.stderr), code, words)
