"""Puts a site's files together."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from scn_compiler.uses import BUNDLED_PREFIX
from scn_grammar.highlighting import RULES
from scn_runtime.errors import UsageError
from scn_runtime.game import Game

from .. import weights
from ..appearance.looks import style_of
from ..built import is_python
from ..compiling import CompileError, check_file, load_game
from ..plain_text import decode
from ..project import SETTINGS_FILE, bundled, heading_of, is_tests, locate
from ..render import has_map, map_svg
from ..render.picture import Picture
from ..sheets import sheet_html
from ..starters import TEMPLATES
from ..starters.writing import from_template
from ..web.page_files import page_files
from ..web.questions import Json
from .libraries import EDITOR, PYODIDE, python_archive
from .visit import PROJECT, offer_of

_PLAYGROUND = ("playground.html", "playground.js", "editor.js")
_POLICY = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'{0}; connect-src 'self'{0}; worker-src 'self'; "
    "style-src 'self' 'unsafe-inline'; img-src 'self' data:; base-uri 'none'; form-action 'none'"
)
_CDN = " https://cdn.jsdelivr.net"


class Site(NamedTuple):
    files: dict[str, bytes]  # by path
    needs_cdn: bool  # although its libraries are local


def build_site(
    scenario: str | None, options: Mapping[str, str], has_playground: bool, modules: Path | None
) -> Site:
    """Without a scenario, of the starters and examples. `modules` holds local copies of the libraries."""
    made, beside, has_areas = dict[str, bytes](), dict[str, bytes](), False
    for library in (PYODIDE, *[EDITOR] * has_playground) if modules else ():
        assert modules is not None
        made |= library.copied_from(modules)
    games = []
    for path in [locate(scenario)] if scenario else _examples():
        game, entry, its_files = _entry(path, options)
        sheet = f"rules/{entry['name']}.html"
        made[sheet] = sheet_html(game).encode("utf-8", "replace")
        games.append(entry | {"sheet": sheet})
        if scenario and has_map(game):
            made["map.svg"] = map_svg(game, legend=False).encode("utf-8", "replace")
        beside |= its_files
        has_areas = has_areas or bool(style_of(game).area_maps)
    archive = python_archive({f"{PROJECT}/{name}": content for name, content in beside.items()})
    contents = {
        "title": games[0]["title"] if scenario else "scnlang",
        "games": games,
        "has_map": "map.svg" in made,
        "starters": [] if scenario or not has_playground else _starters(),
        "has_playground": has_playground,
        "pyodide": PYODIDE.address(modules is not None),
        "wheels": PYODIDE.address(is_local := any(name.endswith(".whl") for name in made)),
        "editor": EDITOR.address(modules is not None),
        "python": f"python.zip?{hashlib.sha256(archive).hexdigest()[:16]}",
        "highlighting": RULES,
    }
    made |= _pages(has_playground, _POLICY.format("" if modules else _CDN))
    made |= {"python.zip": archive, "site.json": json.dumps(contents).encode(), ".nojekyll": b""}
    return Site(made, modules is not None and has_areas and not is_local)


def _examples() -> list[Path]:
    found = (path for path in bundled().values() if path.parent.name == "examples" and not is_tests(path))
    return [path for path in found if heading_of(path)[0] == "scenario"]


def _starters() -> list[Json]:
    found = []
    for name, purpose in TEMPLATES.items():
        starter = from_template(name, "my game")
        project = {
            "main": starter.main,
            "files": {name: text.decode() for name, text in starter.files.items()},
        }
        found.append(
            {"name": f"new_{name}", "text": purpose.removesuffix(" (the default)"), "project": project}
        )
    return found


def _entry(path: Path, options: Mapping[str, str]) -> tuple[Game, Json, dict[str, bytes]]:
    """With its settings, weights and pictures. Only the files that it reads are published."""
    if is_python(path):
        raise UsageError(f"{path} is a built module. Publish from its .scn file.")
    checked = check_file(path)
    if checked.project is None or checked.has_errors:
        raise CompileError(checked.errors)
    game = load_game(path, options)
    game.require_playable()
    main = game.rules.files[-1]
    root = checked.files[main.name].parent if main.name.startswith(BUNDLED_PREFIX) else checked.project.root
    own = {
        checked.files[file.name].relative_to(root).as_posix(): file.text
        for file in reversed(game.rules.files)
        if checked.files[file.name].is_relative_to(root)
        and file.name.startswith(BUNDLED_PREFIX) == main.name.startswith(BUNDLED_PREFIX)
    }
    # It marks the top of the project, from which a `use` may start.
    settings = decode((root / SETTINGS_FILE).read_bytes()) if checked.project.settings else ""
    beside = {SETTINGS_FILE: settings.encode()} | {
        Path(one).relative_to(root).as_posix(): Path(one).read_bytes() for one in Picture(game).board_files
    }
    first = next(iter(own))
    if game.rules.weights:
        beside[weights.file_beside(Path(first)).as_posix()] = weights.as_text(game.rules.weights).encode()
    project = {"main": first, "files": own, "options": dict(options)}
    return game, {"name": path.stem, "project": project, **offer_of(game)}, beside


def _pages(has_playground: bool, policy: str) -> dict[str, bytes]:
    """The server's own page, with another way to ask."""
    own = {file.name: file.read_bytes() for file in files(__package__).joinpath("pages").iterdir()}
    pages = {name or "play.html": content for name, content in page_files().items()}
    pages |= {name: content for name, content in own.items() if has_playground or name not in _PLAYGROUND}
    first = b'<meta charset="utf-8">'
    guarded = first + f'\n<meta http-equiv="Content-Security-Policy" content="{policy}">'.encode()
    return {
        name: one.replace(first, guarded) if name.endswith(".html") else one for name, one in pages.items()
    }
