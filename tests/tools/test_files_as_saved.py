"""Files as editors, Windows and word processors save them mean the same as clean ones."""

import re

import pytest

from support.cli import scn
from support.projects import MISSPELT, RACE, diagnostics, mill_bridge, write

pytestmark = pytest.mark.usefixtures("in_scratch")


def lines(pattern, replacement):
    return lambda text: re.sub(pattern, replacement, text, flags=re.MULTILINE)


def indent(unit):
    return lines(r"^(?:  )+", lambda found: unit * (len(found[0]) // 2))


ANY_TEXT = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 unmarked": lambda text: text.encode("utf-16-le"),
    "UTF-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "trailing spaces": lines("$", " \t "),
    "no final newline": str.rstrip,
    "tabs": indent("\t"),
    "four spaces": indent("    "),
}
TYPED = ANY_TEXT | {
    "non-breaking spaces": lines(r"(?<=^) +| (?==)", lambda found: "\u00a0" * len(found[0])),
    "curly quotes": lines(r'"([^"]*)"', r"“\1”"),
    "dashes": lambda text: text.replace("-", "–"),
}
SCENARIO = TYPED | {
    "one space": indent(" "),
    "tabs among spaces": lines("^    ", "\t"),
    "all indented": lines("^", "  "),
    "Unicode line ends": lambda text: text.replace("\n", "\u2028"),
    "Word's line breaks": lambda text: text.replace("\n", "\v"),
    "joined files": lambda text: text.replace("# Play\n\n", "\ufeff") + "\x1a",
    "zero-width spaces": lines(r"$|(?<=camp)|^(?=  let)", "\u200b"),
    "closing quotes only": lines(r'"([^"]*)"', r"”\1”"),
    "one curly quote": lines(r'"([^"]*)"', r'"\1”'),
    "minus signs": lambda text: text.replace("-", "−"),
    "non-breaking hyphens": lambda text: text.replace("-", "‑"),
    "an ellipsis": lambda text: text.replace("..", "…"),
    "upper case": str.upper,
    "mixed case": lambda text: text.replace("u.at", "U.At").replace("action move", "Action Move"),
    "unaligned": lines(
        r" *\| *(?=\S)", lambda found: "  |" if found.string[found.start() - 1] == "\n" else "|"
    ),
    "no rule line": lines(r"^ *\|-.*\n", ""),
    "no outer bars": lines(r"^  \| ?(.*)\|$", r"  \1"),
    "empty rows": lines(r"^(  \| (?:lane|tanks|4) .*\n)", r"\1  |   |   |   |\n\n"),
}


def meaning(content):
    """The map, the forces, and a whole game."""
    write({"a.scn": content})
    is_guessed = isinstance(content, bytes) and content == accented().encode("cp1252")
    assert [found["code"] for found in diagnostics("a.scn")] == ["guessed-encoding"] * is_guessed
    described = scn("describe", "a.scn", "--json").json
    story = scn("run", "a.scn", "--seed", 3, "--bot", "random").out
    return re.sub(r"a\.scn:\d+|[\s–−‑-]", "", f"{described}{story}".lower())


def accented():
    return mill_bridge().replace("village", "église").replace("The Mill Bridge", "Le Pont Brûlé")


@pytest.mark.parametrize("form", SCENARIO)
def test_a_scenario(form):
    assert SCENARIO[form](accented()) != accented()
    clean = meaning(accented())
    assert "brûlé" in clean and meaning(SCENARIO[form](accented())) == clean


@pytest.mark.parametrize(
    "name", ["деревня", "χωριό", "村落", "गाँव", "e\u0301glise", "قَرْيَة", "כְּפָר", "ده\u200cکده", "ភូមិ"]
)
def test_names_in_other_scripts(name):
    write({"a.scn": mill_bridge().replace("village", name)})
    assert scn("test", "a.scn", "--json").json["passed"] == 4


@pytest.mark.parametrize(
    ("declared", "used"),
    [("église", "E\u0301GLISE"), ("İzmir", "izmir"), ("straße", "STRASSE"), ("vil\xadlage", "village")],
)
def test_a_name_is_the_same_however_it_was_typed(declared, used):
    write(
        {
            "a.scn": mill_bridge()
            .replace("| village |  ", "| @ |  ")
            .replace("village", used)
            .replace("@", declared)
        }
    )
    assert scn("test", "a.scn", "--json").json["passed"] == 4
    assert declared in scn("describe", "a.scn", "--json").json["sectors"]


UNCLEAR = {
    "padded with zeros": (lambda text: text + "\0" * 50, "damaged"),
    "a web page": (lambda text: "<!DOCTYPE html>\n" + text, "not plain text"),
    "single quotes": (lambda text: text.replace('"', "'"), "double quotes"),
    "guillemets": (lines(r'"([^"]*)"', r"« \1 »"), "double quotes"),
    "cells parted by tabs": (
        lines(r"(?<=\S) *\| *(?=\S)|^  (\| ?)|\|$", lambda m: "  " if m[1] else "\t"),
        "tabs",
    ),
    "a drawn table": (lambda text: text.replace("|", "│"), "drawn lines"),
    "a merge": (lambda text: text.replace("turns 1", "<<<<<<< HEAD\nturns 1"), "merge"),
    "a fence": (lambda text: f"```scn\n{text}```\n", "fence"),
    "colour codes": (lambda text: text.replace("turns 1", "\x1b[1mturns 1"), "invisible"),
}


@pytest.mark.parametrize("form", UNCLEAR)
def test_an_unclear_file_is_told_the_cause_and_nothing_else(form):
    change, cause = UNCLEAR[form]
    write({"a.scn": change(accented())})
    assert all(cause in f"{found['message']} {found['help']}" for found in diagnostics(code=1))


@pytest.mark.parametrize(
    ("title", "encoding"),
    [
        ("Bitwa o Łódź", "cp1250"),
        ("Битва за Курск", "cp1251"),
        ("Hürtgen", "cp1252"),
        ("Μάχη της Κρήτης", "cp1253"),
        ("Hürtgen and Pégase", "mac_roman"),
        ("関ヶ原の戦い", "shift_jis"),
    ],
)
def test_a_title_in_an_older_encoding_is_read_and_the_guess_is_shown(title, encoding):
    write({"a.scn": RACE.replace('"Race"', f'"{title}"').encode(encoding)})
    assert scn("describe", "a.scn", "--json").json["title"] == title
    assert [found["code"] for found in diagnostics("--strict")] == ["guessed-encoding"]


def test_a_guess_from_one_word_among_many_of_english_is_never_silent():
    write({"a.scn": RACE.replace('"Race"', '"Plzeň"').encode("cp1250")})
    assert [found["code"] for found in diagnostics("--strict")] == ["guessed-encoding"]


def test_windows_1252_with_many_marks_together_is_still_read():
    title = "“Été\xa0— ÀÇÀ…”"
    write({"a.scn": RACE.replace('"Race"', f'"Le {title}"').encode("cp1252")})
    assert scn("describe", "a.scn", "--json").json["title"] == f"Le {title}"


@pytest.mark.parametrize("form", ["CRLF", "CR", "UTF-16", "byte-order mark"])
def test_a_fault_keeps_its_place(form):
    write({"a.scn": ANY_TEXT[form](MISSPELT)})
    assert [(found["line"], found["column"]) for found in diagnostics(code=1)] == [(12, 6)]


@pytest.mark.parametrize("form", TYPED)
def test_scn_toml(form):
    settings = 'exclude = [\n  "déjà",\n]\n[severity]\nbad-indent = "error"\n'
    write({"scn.toml": TYPED[form](settings), "a.scn": RACE, "déjà/b.scn": MISSPELT})
    assert scn("check", "--json").json["files"] == 1


def test_a_save_in_a_code_page_is_told_the_cause(in_scratch):
    write({"a.scn": accented()})
    scn("run", "a.scn", "--seed", 3, "--bot", "random", "--save", "game.json")
    write({"game.json": (in_scratch / "game.json").read_text(encoding="utf-8").encode("cp1252")})
    assert "not UTF-8, at line" in scn("replay", "game.json", code=1).err


@pytest.mark.parametrize("form", [form for form in ANY_TEXT if form != "Windows-1252"])
def test_a_save(form, in_scratch):
    write({"a.scn": accented()})
    played = scn("run", "a.scn", "--seed", 3, "--bot", "random", "--save", "game.json", "--json").json
    write({"game.json": ANY_TEXT[form]((in_scratch / "game.json").read_text(encoding="utf-8"))})
    assert scn("replay", "game.json", "--json").json == played
