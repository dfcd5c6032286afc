"""`scn train`"""

from __future__ import annotations

from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

import click

from scn_runtime.errors import UsageError
from scn_runtime.files import require_writable

from .common import echo, echo_json, json_option, max_turns_option, scenario_argument, set_option

if TYPE_CHECKING:
    from ..balance.plan import Plan
    from ..balance.training import Check


@click.command("train")
@scenario_argument
@click.option(
    "-n",
    "--games",
    type=click.IntRange(10, 10**7),
    default=1_000,
    metavar="N",
    help="How many games. By default 1,000.",
)
@click.option(
    "--seed", type=int, default=1, metavar="N", help="The same seed gives the same file. By default 1."
)
@click.option(
    "--steps", type=click.IntRange(1, 10**6), metavar="N", help="The bots' budget, as in planner:N."
)
@set_option
@max_turns_option
@click.option(
    "--jobs", "-j", type=click.IntRange(1, 1024), metavar="N", help="Processes. By default all cores."
)
@click.option("--scheduler", metavar="ADDRESS", help="Play on the Dask cluster with this scheduler.")
@click.option("-o", "--output", metavar="FILE", help="By default NAME.weights.toml, beside the scenario.")
@json_option
def command(
    scenario: str,
    games: int,
    seed: int,
    steps: int | None,
    options: dict[str, str],
    max_turns: int | None,
    jobs: int | None,
    scheduler: str | None,
    output: str | None,
    as_json: bool,
) -> None:
    """Teach the bot `planner` a scenario, by letting it play itself.

    \b
    Examples:
      scn train my_battle.scn
      scn train my_battle.scn -n 4000
    """
    from .. import weights
    from ..balance.progress import progress_bar
    from ..balance.training import players, share_out, train, untrained_team
    from ..outputs import write_output

    if jobs is not None and scheduler is not None:
        raise UsageError("Give either --jobs or --scheduler. A cluster uses all the workers that it has.")
    path = _destination(scenario, output)
    plan = _plan(scenario, options, steps, seed, max_turns)
    camps = len(untrained_team(plan.games[0]))
    require_writable(path)
    (pairs, each), played = share_out(games, camps), count(1)
    with (
        progress_bar(2 * pairs + each * (camps + 1), "Ctrl-C keeps the old weights") as progress,
        players(plan, jobs, scheduler, lambda: progress(next(played))) as play,
    ):
        training = train(plan, games, play)
    write_output(path, weights.as_text(training.weights), "train")
    if as_json:
        checks = [check._asdict() for check in training.checks]
        return echo_json({"file": str(path), "weights": training.weights, "checks": checks})
    echo(f"{plan.rules.title}: trained on {2 * pairs:,} games, seed {seed}\n")
    for check in training.checks:
        echo(_in_words(plan, check))
    echo(f"\nWrote {path}")


def _destination(scenario: str, output: str | None) -> Path:
    from ..built import is_python
    from ..project import bundled, locate
    from ..weights import file_beside

    path = locate(scenario)
    if output is not None and not output.lower().endswith(".toml"):
        raise UsageError(f"`{output}` is not the name of a .toml file.")
    if output is None and is_python(path):
        raise UsageError("A built module holds its weights. Train its scenario, and build it again.")
    if output is None and path in bundled().values() and not Path(scenario).exists():
        raise UsageError(
            f"`{scenario}` is bundled. Train a copy, or a scenario that says `use` of it, or add -o FILE."
        )
    return Path(output) if output else file_beside(path)


def _plan(
    scenario: str, options: dict[str, str], steps: int | None, seed: int, max_turns: int | None
) -> Plan:
    from ..balance.plan import Plan, rules_of
    from ..compiling import module_text

    module, name = module_text(scenario), f"planner:{steps}" if steps else "planner"
    bots = tuple((actor, name) for actor in range(len(rules_of(module).actors)))
    plan = Plan(module, (tuple(options.items()),), bots, (), seed, max_turns)
    plan.games[0].require_playable()
    return plan


def _in_words(plan: Plan, check: Check) -> str:
    from ..wording.titles import titles_of, with_capital

    who = with_capital(titles_of(plan.rules).actor(check.name).words)
    wins = f"{who} won {check.trained} of {check.games} further games with the new weights"
    verdict = "better, so they are kept" if check.is_kept else "no better, so the old ones stay"
    return f"{wins}, and {check.untrained} with the old. By the margins they were {verdict}."
