"""`scn check` on a small scenario, as a whole process, against importing its three libraries."""

from __future__ import annotations

import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from scnlang.project import bundled

ROUNDS = 15
TARGET = 4


def children_seconds() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def cpu_seconds(command: list[str], environment: dict[str, str]) -> float:
    before = children_seconds()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=environment)
    return children_seconds() - before


def main() -> None:
    peer = [sys.executable, "-c", "import lark, click, jinja2"]
    ours = [str(Path(sys.executable).with_name("scn")), "check", str(bundled()["mill_bridge"])]
    with tempfile.TemporaryDirectory() as cache:
        # Both get bytecode in the first round, as pip gives it to an installed package.
        environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}
        rounds = [(cpu_seconds(peer, environment), cpu_seconds(ours, environment)) for _ in range(ROUNDS)]
    imports, check = (min(times) for times in zip(*rounds, strict=True))
    verdict = "met" if check <= TARGET * imports else "MISSED"
    print(f"import lark, click, jinja2  {imports * 1000:5.0f} ms  (CPU time, best of {ROUNDS})")
    print(f"scn check mill_bridge.scn   {check * 1000:5.0f} ms")
    print(f"ratio {check / imports:.2f}, target at most {TARGET}: {verdict}")


if __name__ == "__main__":
    main()
