"""Keeps what this version writes, in a folder named after it, for test_frozen.py.

Run `python tests/frozen/freeze.py` at each release. Never edit an earlier release's folder.
"""

from __future__ import annotations

import json
import shutil
import tempfile
from collections.abc import Iterator
from itertools import groupby, product
from pathlib import Path

import scnlang
from scn_runtime.bots.registry import make_bots
from scn_runtime.saves import save_text
from scn_runtime.steps import Choice
from scnlang.cli.common import result_json
from scnlang.compiling import module_text
from scnlang.project import BUNDLED_ROOT, SETTINGS_FILE, bundled, heading_of, is_tests
from scnlang.trials.stepping import stepwise

SYSTEMS_BUILT = ("d_day", "d_day_dice")  # one on hexes and one on linked sectors
MOST_DECISIONS = 5_000


def games(scenarios: list[Path]) -> Iterator[tuple[Path, scnlang.State, scnlang.State]]:
    """Games that came to an end, each with a copy from the middle of one of its rules."""
    for scenario in scenarios:
        game = scnlang.load(scenario)
        for bot, seed in product(("busy", "random"), range(1, 11)):
            state, within_rules = game.unstarted(seed, story=False), []
            bots = make_bots(dict.fromkeys(range(len(game.rules.actors)), bot), seed)
            for _ in stepwise(state, bots, MOST_DECISIONS):
                if isinstance(state.asking, Choice):
                    within_rules.append(state.copy())
            if within_rules and result_json(state)["result"] != "unfinished":
                yield scenario, state, within_rules[len(within_rules) // 2]


def files() -> Iterator[tuple[str, str]]:
    yield f"scenarios/{SETTINGS_FILE}", "# So that `use` finds these files, and not the bundled ones.\n"
    for path in bundled().values():
        yield f"scenarios/{path.relative_to(BUNDLED_ROOT).as_posix()}", path.read_text(encoding="utf-8")
    playable = [
        path for path in bundled().values() if heading_of(path)[0] == "scenario" and not is_tests(path)
    ]
    for system, scenarios in groupby(playable, lambda path: path.parent.name):
        found = next(games(list(scenarios)), None)
        if found is None:
            raise SystemExit(f"No game of {system} both ended and stopped in the middle of a rule.")
        scenario, finished, middle = found
        expected = {"end": result_json(finished), "offered": list(map(str, middle.decisions()))}
        yield f"games/{system}/finished.json", save_text(finished)
        yield f"games/{system}/mid_rule.json", save_text(middle)
        yield f"games/{system}/expected.json", json.dumps(expected, indent=1) + "\n"
        if system in SYSTEMS_BUILT:
            yield f"games/{system}/built.py", module_text(scenario, portable=True)
        print(f"{system}: {scenario.stem}, {len(finished.moves)} moves")


def main() -> None:
    target = Path(__file__).with_name(scnlang.__version__)
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        draft = Path(scratch, "draft")
        for name, text in files():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_text(text, encoding="utf-8", newline="\n")
        shutil.rmtree(target, ignore_errors=True)
        draft.rename(target)
    print(f"Wrote {target}.")


if __name__ == "__main__":
    main()
