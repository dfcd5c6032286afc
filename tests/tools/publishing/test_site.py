"""What `scn publish` writes, and the Python that answers its pages, run here without a browser."""

import json
import re
import zipfile
from pathlib import Path

import pytest
from PIL import Image

from scn_runtime.saves import parse_save
from scnlang.publishing.visit import Visit
from support.cli import scn
from support.playing import AMBUSH, hex_field, written

pytestmark = pytest.mark.usefixtures("in_scratch")


def contents():
    return json.loads(Path("site/site.json").read_bytes())


def visitor():
    """Asks as the page does, and keeps the last save."""
    with zipfile.ZipFile("site/python.zip") as archive:
        archive.extractall("home", [name for name in archive.namelist() if name.startswith("project/")])
    visit = Visit("home")

    def ask(question, **request):
        whole = json.loads(visit.respond(question, json.dumps(request)))
        ask.save = whole.get("save", getattr(ask, "save", None))
        return whole["reply"]

    return ask


def test_a_site_holds_the_files_that_its_game_reads_and_no_others():
    Path("maps").mkdir()
    written("", "scn.toml")
    written(hex_field(5, 5), "maps/base.scn")
    written('scenario "Unreleased"\n', "other.scn")
    Image.new("RGB", (40, 30)).save("board.png")
    board = 'show sector:\n  picture: "board.png"\n'
    scn("publish", written(f'scenario "Variant"\nuse "maps/base.scn"\n{board}'), "--no-playground")
    (game,) = contents()["games"]
    assert list(game["project"]["files"]) == ["game.scn", "maps/base.scn"]
    assert "Variant" in Path("site", game["sheet"]).read_text("utf-8")
    assert not Path("site/playground.html").exists()
    assert re.fullmatch(r"https://cdn\.jsdelivr\.net/pyodide/v[\d.]+/full/", contents()["pyodide"])
    assert str(Path.cwd()) not in Path("site/site.json").read_text("utf-8")

    ask = visitor()
    ask("open", project=game["project"], side="red", bot="random")
    assert "data:image/png" in ask("map")["map"]
    while ask("step")["is_busy"]:
        pass
    assert ask("state")["asked"] == "red" and parse_save(ask.save.encode()).moves[-1].text == "done"
    assert parse_save(ask("report", note="Too hard.")["text"].encode()).notes.remark == "Too hard."


def test_a_site_and_a_copy_keep_the_trained_weights():
    written("[red]\nmaterial = 2.5\n", "game.weights.toml")
    scn("publish", written(hex_field(5, 5)))
    scn("new", "copy", "--from", "game.scn")
    with zipfile.ZipFile("site/python.zip") as archive:
        assert "material = 2.5" in archive.read("project/game.weights.toml").decode()
    assert "material = 2.5" in Path("copy/game.weights.toml").read_text("utf-8")


def test_a_later_site_replaces_an_earlier_one_and_nothing_else():
    scn("publish", "pig")
    Path("site/CNAME").write_text("games.test")
    Path("site/site.css").write_text("mine")
    ran = scn("publish", "tic_tac_toe")
    assert [path.name for path in Path("site/rules").iterdir()] == ["tic_tac_toe.html"]
    assert (Path("site/CNAME").exists(), Path("site/site-2.css").read_text()) == (True, "mine")
    assert "site-2.css" in ran.err
    assert "holds other files" in scn("publish", "pig", "-o", ".", code=2).err


def test_a_faulty_scenario_or_a_missing_library_writes_nothing():
    assert "nonsense" in scn("publish", written(AMBUSH + "nonsense\n"), code=1).err
    assert "npm install pyodide@" in scn("publish", "pig", "--local", ".", code=2).err
    assert not Path("site").exists()
