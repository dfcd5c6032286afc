"""`scn list`"""

from __future__ import annotations

from itertools import groupby
from pathlib import Path

import click

from .common import echo_json, json_option


@click.command("list")
@json_option
def command(as_json: bool) -> None:
    """List the bundled scenarios and rulesets.

    \b
    Examples:
      scn list
      scn list --json
    """
    from ..project import bundled, heading_of, is_tests
    from ..reports.summary import columns, heading

    entries = [
        {"name": name, "title": title, "path": str(path), "kind": kind}
        for name, path in bundled().items()
        if not is_tests(path)
        for kind, title in [heading_of(path)]
    ]
    if as_json:
        return echo_json(entries)
    for kind, purpose in (("scenario", "Scenarios, to play"), ("ruleset", "Rulesets and parts, to `use`")):
        rows = []
        alike = (entry for entry in entries if entry["kind"] == kind)
        for folder, group in groupby(alike, lambda entry: Path(entry["path"]).parent.name):
            rows += [("" if at else folder + "/", e["name"], e["title"]) for at, e in enumerate(group)]
        click.echo(heading(purpose).lstrip() if kind == "scenario" else heading(purpose))
        click.echo("\n".join(columns(rows)))
