"""Arguments, options and output that commands share. Importing this stays cheap."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from scn_runtime.errors import ScnError, UsageError
from scn_runtime.text import harmless

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

    from scn_runtime.state import State

WANTS_JSON = "scn.json"  # a key of the context's `meta`, so that a failure is JSON too


def complete_scenario(context: click.Context, parameter: click.Parameter, typed: str) -> list[CompletionItem]:
    """Shells offer either our words or their own files, so this lists the files too."""
    from click.shell_completion import CompletionItem

    from ..project import bundled, is_tests

    folder = os.path.dirname(typed)
    names = [] if folder else [name for name, path in bundled().items() if not is_tests(path)]
    matches = [name for name in names if name.startswith(typed)]
    if not matches:
        return [CompletionItem(typed, type="file")]
    own = [path.name for path in Path().glob("*.scn") if path.name.startswith(typed)]
    return [CompletionItem(name) for name in sorted(own) + sorted(matches)]


def _read_settings(
    context: click.Context, parameter: click.Parameter, given: tuple[str, ...]
) -> dict[str, str]:
    options = {}
    for setting in given:
        name, equals, value = setting.partition("=")
        if not equals or not name.strip():
            raise click.BadParameter(f"{setting!r} is not NAME=VALUE, as in --set players=2.")
        options[name.strip()] = value.strip()
    return options


def _note_json(context: click.Context, parameter: click.Parameter, wanted: bool) -> bool:
    context.meta[WANTS_JSON] = wanted
    return wanted


# The comment on each says what the command's function receives.
scenario_argument = click.argument("scenario", shell_complete=complete_scenario)  # scenario: str
paths_argument = click.argument("paths", nargs=-1, shell_complete=complete_scenario)  # paths: tuple[str, ...]
set_option = click.option(  # options: dict[str, str]
    "--set",
    "options",
    multiple=True,
    metavar="NAME=VALUE",
    callback=_read_settings,
    help="Set one of the scenario's options. May be repeated.",
)
seed_option = click.option(  # seed: int | None
    "--seed", type=int, metavar="N", help="The same seed gives the same dice. By default a new one."
)
bot_option = click.option(  # bots: tuple[str, ...], for `assign_bots`
    "--bot",
    "bots",
    multiple=True,
    metavar="[SIDE=]NAME",
    help="planner, greedy, mcts, random or FILE.py:Class, for all or for a side or seat. May be repeated.",
)
max_turns_option = click.option(  # max_turns: int | None
    "--max-turns", type=click.IntRange(min=1), metavar="N", help="Stop, unfinished, after this many turns."
)
json_option = click.option(  # as_json: bool
    "--json",
    "as_json",
    is_flag=True,
    is_eager=True,
    callback=_note_json,
    help="Print one JSON value and nothing else.",
)


def echo(text: str = "", err: bool = False) -> None:
    """For plain text that may hold an author's words."""
    click.echo(harmless(text), err=err)


def echo_json(value: object) -> None:
    import json

    click.echo(json.dumps(value, indent=2))


def echo_heading(state: State, players: str = "", with_seed: bool = True) -> None:
    """What it takes to have the same game again."""
    game = state.game
    changed = [
        f"{option.name} = {game.rules.show(option.type, option.read(game.data))}"
        for option in game.rules.options
        if option.initial[0] not in (None, option.read(game.data))
    ]
    facts = [f"seed {state.seed}" if with_seed and state.seed is not None else "", *changed, players]
    click.secho(harmless(game.title), bold=True)
    echo("; ".join(filter(None, facts)))


def result_json(state: State, with_seed: bool = True) -> dict[str, Any]:
    """What `run`, `replay` and `play` print with --json."""
    from ..wording.refusals import reason_for

    outcome = state.outcome
    return {
        "result": outcome.result if outcome else "unfinished",
        "winner": outcome.winner if outcome else None,
        "winners": outcome.winners if outcome else [],
        "grade": outcome.grade if outcome else None,
        "grades": outcome.grades if outcome else {},
        "turn": state.turn,
        "decisions": state.position.decisions,
        "reason": reason_for(state.game.rules, outcome.reason)
        if outcome
        else "The game is still in progress.",
        "seed": state.seed if with_seed else None,
    }


def find_files(paths: Iterable[str], force_exclude: bool = False) -> list[Path]:
    """The .scn files meant by files, folders and bundled names, each once.

    Only folders obey `exclude`, unless it is forced, as it must be where a tool names the files.
    """
    from ..project import locate, project_of

    files: dict[str, Path] = {}
    for written in paths:
        for file in _files_in(written) if os.path.isdir(written) else [locate(written)]:
            files.setdefault(os.path.realpath(file), file)
    return [file for file in files.values() if not (force_exclude and project_of(file.parent).excludes(file))]


def _files_in(folder: str) -> list[Path]:
    from functools import cache

    from ..project import project_of, scn_files

    project = cache(project_of)
    found = list(scn_files(folder))
    kept = [file for file in found if not project(file.parent).excludes(file)]
    if not kept:
        raise ScnError(
            f"There are no .scn files in `{folder}`{' that scn.toml does not exclude' if found else ''}."
        )
    return kept


def refuse_to_replace(output: str | os.PathLike[str], *also: str | os.PathLike[str]) -> None:
    """Before any work is done: a scenario, an input, a file in use or a missing folder is a slip."""
    from scn_runtime.files import is_stream, require_writable

    path = Path(output)
    is_scenario = ".scn" in (path.suffix.lower(), Path(os.path.realpath(path)).suffix.lower())
    if path.exists() and (is_scenario or any(path.samefile(file) for file in also)):
        raise UsageError(f"That would replace {path}. Name another file.")
    if not path.parent.is_dir():
        raise UsageError(f"There is no folder `{path.parent}` to write {path.name} in.")
    require_writable(path)
    if path.is_file() and not is_stream(path):
        from ..locking import locked

        with locked(path, click.get_current_context().info_name or ""):
            pass
