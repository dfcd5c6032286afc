"""`scn play`"""

from __future__ import annotations

import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from scn_runtime.errors import UsageError

from .. import shell
from . import common, signals

if TYPE_CHECKING:
    from ..session.opening import Request
    from ..session.session import Session
    from ..web.reach import Reach


@click.command("play")
@click.argument("scenario", required=False, shell_complete=common.complete_scenario)
@click.option("--web", is_flag=True, help="Play in a browser, with a link for each side.")
@click.option("--as", "people", multiple=True, metavar="SIDE", help="Play this side or seat against bots.")
@click.option(
    "--bot",
    "bots",
    multiple=True,
    metavar="[SIDE=]NAME",
    help="A bot for one side or seat, or for all but yours: planner, greedy, mcts, random and so on.",
)
@common.set_option
@common.seed_option
@click.option(
    "--dice", type=click.Choice(["auto", "ask"]), default="auto", help="With `ask`, throw real dice."
)
@click.option(
    "--load",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Go on with a save, under SCENARIO's edited rules if one is named.",
)
@click.option("--save", type=click.Path(dir_okay=False, path_type=Path), help="Where to keep the game.")
@click.option("--free-undo", is_flag=True, help="Let undo go back past rolls and revealed secrets.")
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="With --web. By default any free port."
)
@click.option("--listen", metavar="ADDRESS", help="With --web, serve on this IP address of the machine.")
@click.option("--url", metavar="URL", help="With --web, the address of a proxy or tunnel, for the links.")
@click.option("--new", is_flag=True, help="With --web, begin again rather than go on with the last game.")
@click.option(
    "--trace", is_flag=True, help="For authors: every change, and the line of each rule that refuses."
)
@common.json_option
def command(
    scenario: str | None,
    web: bool,
    people: tuple[str, ...],
    bots: tuple[str, ...],
    options: dict[str, str],
    seed: int | None,
    dice: str,
    load: Path | None,
    save: Path | None,
    free_undo: bool,
    port: int | None,
    listen: str | None,
    url: str | None,
    new: bool,
    trace: bool,
    as_json: bool,
) -> None:
    """Play a scenario, in the terminal or in a browser.

    People play every side that has no bot. The game is saved after every decision.

    \b
    Examples:
      scn play mill_bridge --as blue
      scn play brecourt_manor --web
      scn play --load mill_bridge.save.json
    """
    from ..session.opening import Request
    from ..session.players import Players, keeps_secrets
    from ..web.reach import reach_of

    if scenario is None and load is None:
        raise UsageError("Name a scenario, or a save with --load. `scn list` shows the bundled scenarios.")
    if load and (options or seed is not None or new):
        raise UsageError(
            "A save has its own options and dice, so --load does not go with --set, --seed or --new."
        )
    serving = {"--port": port, "--listen": listen, "--url": url}
    given = [word for flag, value in serving.items() if value is not None for word in (flag, str(value))]
    if given and not web:
        raise UsageError(f"{given[0]} goes with --web.")
    reach = reach_of(listen, url)
    if trace and web:
        raise UsageError("--trace is for the terminal, and does not go with --web.")
    if save:
        common.refuse_to_replace(save)
    request = Request(scenario, options, seed, load, save, Players(bots, people), dice == "ask", free_undo)
    with signals.exiting_when_told():
        session = (
            _in_browser(request, reach, port, new, given, as_json)
            if web
            else _in_terminal(request, trace, as_json)
        )
    if as_json:
        common.echo_json(common.result_json(session.state, with_seed=not keeps_secrets(session.state)))


def _say_how_to_go_on(session: Session, request: Request, err: bool, *more: str) -> None:
    words = ["scn", "play", *more, "--load", str(session.path)] + ["--dice", "ask"] * request.real_dice
    words += [word for side in request.players.people for word in ("--as", side)]
    words += [word for bot in request.players.bots for word in ("--bot", bot)]
    if session.state.outcome:
        common.echo(f"The game is saved as {session.path}.", err)
    else:
        common.echo(f"The game is saved. To go on: {shell.command(words)}", err)


def _in_terminal(request: Request, trace: bool, as_json: bool) -> Session:
    from rich.console import Console

    from ..session.opening import open_session
    from ..terminal import Terminal, line_reader

    console = Console(stderr=as_json, highlight=False, markup=False, emoji=False)
    session = open_session(request, lambda words: common.echo(words, err=True))
    terminal = Terminal(session, console, line_reader(console), sys.stdin.isatty(), trace)
    try:
        terminal.run()
    except KeyboardInterrupt:
        console.print()
    finally:
        session = terminal.session
        session.close()
        if session.state.position.decisions or session.state.has_orders or request.load or request.save:
            _say_how_to_go_on(session, request, as_json)
        else:
            session.path.unlink(missing_ok=True)
    return session


def _in_browser(
    request: Request, reach: Reach, port: int | None, new: bool, flags: list[str], as_json: bool
) -> Session:
    from ..extras import need

    for module in ("starlette", "uvicorn"):
        need(module, "web", "Playing in a browser")
    from ..web.serving import Serving

    serving = Serving(request, port, new, lambda words: common.echo(words, err=as_json), reach)
    with suppress(KeyboardInterrupt):
        serving.run()
    _say_how_to_go_on(
        serving.host.session, request, as_json, *filter(None, [request.scenario]), "--web", *flags
    )
    return serving.host.session
