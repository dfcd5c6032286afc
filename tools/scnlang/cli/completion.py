"""`scn completion`"""

from __future__ import annotations

import click


@click.command("completion")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def command(context: click.Context, shell: str) -> None:
    """Print a script that makes Tab complete scn's commands.

    \b
    Examples:
      eval "$(scn completion bash)"    # in ~/.bashrc
      eval "$(scn completion zsh)"     # in ~/.zshrc, after compinit
      scn completion fish | source     # in ~/.config/fish/config.fish
    """
    from click.shell_completion import BashComplete, FishComplete, ZshComplete

    completer = {"bash": BashComplete, "zsh": ZshComplete, "fish": FishComplete}[shell]
    click.echo(completer(context.find_root().command, {}, "scn", "_SCN_COMPLETE").source())
