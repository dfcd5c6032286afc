"""Small scenarios and projects on disk."""

from pathlib import Path

from scnlang.project import bundled
from support.cli import scn

# The runner needs 3 steps. Each takes one decision and one die, and a 1 is no step.
RACE = """\
scenario "Race"
sides runner, keeper
turns 1..4
option goal: int in 1..9 = 3
var steps: int = 0

turn:
  phase running by runner

action sprint in running:
  let pace = roll 1d6
  if pace > 1: steps += 1
  end phase

victory:
  runner wins at once if steps >= goal
  keeper wins at end

test "a 2 is a step":
  dice 2
  do sprint
  expect steps == 1
"""
MISSPELT = RACE.replace("if pace > 1", "if pase > 1")  # line 12, column 6
# Nothing uses this attribute, which earns a warning at line 23.
DOUBTFUL = RACE + "attribute idle:\n  on start of turn: steps = 0\n"


def mill_bridge():
    return bundled()["mill_bridge"].read_text(encoding="utf-8")


def write(files):
    """Text or bytes by path, from the current folder."""
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content.encode() if isinstance(content, str) else content)


def diagnostics(*arguments, code=None):
    return scn("check", "--json", *arguments, code=code).json["diagnostics"]
