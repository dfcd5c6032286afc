"""`scn lsp`"""

from __future__ import annotations

import click

from ..extras import need


@click.command("lsp")
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # some editors always pass it
def command() -> None:
    """Run the language server, which an editor starts.

    It speaks the Language Server Protocol on standard input and output.

    \b
    Example:
      scn lsp
    """
    need("pygls", "lsp", "The language server")
    from ..lsp.server import serve

    serve()
