"""`scn replay`"""

from __future__ import annotations

import shlex
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from scn_runtime.errors import RuleError

from .common import echo, echo_heading, echo_json, json_option, result_json

if TYPE_CHECKING:
    from scn_runtime.state import State


@click.command("replay")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@json_option
def command(file: Path, as_json: bool) -> None:
    """Tell the story of a saved game again.

    A save holds its own copy of the scenario, so no other file is needed.

    \b
    Examples:
      scn run mill_bridge --save game.json
      scn replay game.json
    """
    from scn_runtime.saves import apply_move, read_save, restore

    from ..compiling import game_of_save

    save = read_save(file)
    game = game_of_save(save)
    try:
        state = restore(game, save, play_on=False, story=not as_json)
    except RuleError:
        if save.moves and not as_json:
            # The save of a fault ends with the move that failed. What led to it is the point.
            state = restore(game, save._replace(moves=save.moves[:-1], stopped=False), play_on=False)
            with suppress(RuleError):
                apply_move(state, save.moves[-1])
            _tell(state)
        raise
    if as_json:
        return echo_json(result_json(state))
    _tell(state)
    if state.outcome is None:
        path = shlex.quote(file.as_posix())
        echo(f"\nThe game is still in progress. To go on, run `scn play --load {path}`.")


def _tell(state: State) -> None:
    from ..reports.story import styled_story

    echo_heading(state)
    click.echo("\n".join(styled_story(state.log)))
