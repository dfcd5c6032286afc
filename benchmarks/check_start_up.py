"""`scn check` on a small scenario, as a whole process, against importing its three libraries."""

from __future__ import annotations

import subprocess
import sys
import time
from pathlib import Path

from scnlang.project import bundled

ROUNDS = 15
TARGET = 4


def seconds(command: list[str]) -> float:
    began = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


def main() -> None:
    peer = [sys.executable, "-c", "import lark, click, jinja2"]
    ours = [str(Path(sys.executable).with_name("scn")), "check", str(bundled()["mill_bridge"])]
    rounds = [(seconds(peer), seconds(ours)) for _ in range(ROUNDS)]
    imports, check = (min(times) for times in zip(*rounds, strict=True))
    verdict = "met" if check <= TARGET * imports else "MISSED"
    print(f"import lark, click, jinja2  {imports * 1000:5.0f} ms  (best of {ROUNDS})")
    print(f"scn check mill_bridge.scn   {check * 1000:5.0f} ms")
    print(f"ratio {check / imports:.2f}, target at most {TARGET}: {verdict}")


if __name__ == "__main__":
    main()
