"""Gathers a scenario's sheet from its rule objects, so that it cannot disagree with them."""

from __future__ import annotations

import re
from dataclasses import dataclass

from markupsafe import Markup

from scn_runtime.errors import Place
from scn_runtime.game import Game
from scn_runtime.position import located
from scn_runtime.rules import Procedure, Rules, Value
from scn_runtime.tables import Table
from scn_runtime.text import listed

from ..lettering import capitalised, spoken
from ..picture import Picture
from ..templating import environment
from .blocks import Block, Cell, Entry, Section, table
from .listings import Listings
from .sequence import Outline
from .sources import Sources

_COLUMNS = {
    "odds": "Use the best column that the ratio of attack to defence reaches.",
    "difference": "The column is attack less defence.",
    "number": "Use the highest column that is not above the number.",
}
_CLOSING_TEXT = re.compile(r'\s*:\s*["“„].*["”“]$')


@dataclass(frozen=True)
class Sheet:
    title: str
    text: str
    facts: list[Entry]
    sections: list[Section]
    has_assumed_cells: bool


def gather(game: Game, picture: Picture) -> Sheet:
    rules, sources = game.rules, Sources(game.rules)
    listings = Listings(picture, sources)
    with located(rules):
        sections = [
            Section("Victory", _victory(rules, sources)),
            Section(
                "Position" if picture.view else "Set-up",
                [*listings.forces(), *_settings(game, listings, sources)],
            ),
            Section("Sequence of play", Outline(rules, sources).blocks()),
            Section("Special rules by sector", [*listings.by_sector(), *listings.regions()]),
            Section("Special rules", _special_rules(game, picture, sources)),
            Section(
                "Tables",
                [
                    *(_table(listings, found) for found in rules.tables),
                    *_dice(rules),
                    *listings.other_kinds(),
                ],
            ),
            Section("What is assumed", _provenance(rules, sources, "assumed"), small=True),
            Section("Credits", _provenance(rules, sources, "source"), small=True),
        ]
    cells = (cell for section in sections for block in section.blocks for row in block.rows for cell in row)
    sections = [section for section in sections if section.blocks]
    return Sheet(rules.title, rules.text, _facts(game), sections, any(cell.assumed for cell in cells))


def sheet_html(game: Game, picture: Picture | None = None) -> str:
    """One page that needs no other file."""
    picture = picture or Picture(game)
    drawing, box = picture.whole()
    return (
        environment()
        .get_template("sheet.html.j2")
        .render(
            sheet=gather(game, picture),
            map=Markup(drawing) if picture.scene.layout.panels else None,
            width=box.width,
        )
    )


def _facts(game: Game) -> list[Entry]:
    facts = [Entry("Sides", listed([capitalised(side) for side in game.sides]))] if game.sides else []
    if game.seats:
        facts.append(Entry("Players", listed([capitalised(seat) for seat in game.seats])))
    if game.rules.play:
        facts.append(
            Entry("Turns", "{} to {}".format(*game.turns) if game.turns else "until the game is decided")
        )
    if count := sum(note.kind == "assumed" for note in game.rules.provenance):
        facts.append(Entry("Assumptions", f"{count}, listed at the end"))
    return facts


def _settings(game: Game, listings: Listings, sources: Sources) -> list[Block]:
    rules, data = game.rules, listings.data
    filled = [
        Entry(capitalised(value.name), words + ".", value.text)
        for value in rules.values
        if sources.is_setting(value.place) and (words := listings.words(value.type, value.function(data)))
    ]
    options = [
        [
            Cell(spoken(o.name)),
            Cell(listings.cell(o, 0).text or rules.show(o.type, o.read(data)), bool(o.assumed)),
            Cell(o.text),
        ]
        for o in rules.options
    ]
    columns = 3 if any(option.text for option in rules.options) else 2
    blocks = [Block("Settings", entries=filled)] if filled else []
    return blocks + (
        [table("Options", ["Option", "Value", "Meaning"][:columns], [row[:columns] for row in options])]
        if options
        else []
    )


def _victory(rules: Rules, sources: Sources) -> list[Block]:
    def entry(written: str, text: str) -> Entry:
        line = _CLOSING_TEXT.sub("", " ".join(written.split()))
        verdict, condition = (re.split(r" (?=(?:if|unless|for) )", line, maxsplit=1) + [""])[:2]
        return Entry(capitalised(verdict), text, source=condition)

    lines = [entry(line.name, line.text) for line in rules.victory]
    order = "The first line that holds decides." if len(lines) > 1 else ""
    grades = (
        f"Grades, from lowest to highest: {', '.join(map(spoken, rules.grades))}." if rules.grades else ""
    )
    scores = [clause for clause in rules.clauses if clause.kind == "points"]
    points = [entry(sources.quote(score.place), score.text) for score in scores]
    blocks = [Block("", f"{order} {grades}".strip(), lines), Block("Points", entries=points)]
    return [block for block in blocks if block.entries]


def _special_rules(game: Game, picture: Picture, sources: Sources) -> list[Block]:
    """Every rule that has words. A scenario's own rules that have none are quoted."""
    rules, found = game.rules, list[tuple[Place, Entry]]()

    def add(place: Place, term: str, text: str, note: str = "", quoted: bool = False) -> None:
        source = sources.quote(place) if quoted and not text and place.file in sources.scenarios else ""
        if text or source:
            found.append((place, Entry(capitalised(term), text, note, source)))

    for rule in rules.named_rules:
        note = (
            ""
            if rule.in_force(picture.data)
            else "not in force at present"
            if picture.view
            else "not in force at the start"
        )
        add(rule.place, rule.name, rule.text, note, quoted=True)
    for escalation in rules.escalations:
        add(escalation.place, escalation.name, escalation.text, quoted=True)
    for attribute in rules.attributes:
        if attribute.bearer != "sector" or not attribute.text:
            add(attribute.place, attribute.name, attribute.text, quoted=True)
    functions: list[Value | Procedure] = [*rules.values, *rules.procedures]
    for named in functions:
        if not sources.is_private(named.place) and not sources.is_setting(named.place):
            add(named.place, named.name, named.text)
    attributes = {attribute.name for attribute in rules.attributes}
    for clause in rules.clauses:
        if clause.kind in ("on", "modify", "forbid", "waive") and clause.owner not in attributes:
            add(
                clause.place,
                clause.owner,
                clause.text,
                sources.subject(clause.place),
                quoted=not clause.owner,
            )
    return _by_file(rules, sources, found)


def _by_file(rules: Rules, sources: Sources, found: list[tuple[Place, Entry]]) -> list[Block]:
    """The scenario's own come first, and then those of each file that it uses."""
    found = sorted(found, key=lambda item: item[0])
    blocks = [
        Block(
            sources.titles[file.path],
            entries=list(dict.fromkeys(e for place, e in found if place.file == file.path)),
        )
        for file in reversed(rules.files)
    ]
    blocks = [block for block in blocks if block.entries]
    return [Block(entries=blocks[0].entries)] if len(blocks) == 1 == len(rules.files) else blocks


def _table(listings: Listings, found: Table) -> Block:
    rules, assumed = listings.rules, set(found.assumed)
    header = [capitalised(found.row_title), *(spoken(column.label) or "Result" for column in found.columns)]
    rows = [
        [
            Cell(spoken(band.label)),
            *(
                Cell(listings.words(found.result, cell) or "–", (r, c) in assumed)
                for c, cell in enumerate(cells)
            ),
        ]
        for r, (band, cells) in enumerate(zip(found.rows, found.cells, strict=True))
    ]
    die = found.die.name if found.die else ""
    notes = (
        [f"Roll {found.dice}{die}." if re.fullmatch(r"d\d+", die) else f"Roll the {spoken(die)} die."]
        if die
        else []
    )
    notes += [_COLUMNS[found.style]] if found.die and found.style in _COLUMNS else []
    notes += ["Shift before going to the nearest column."] * found.shift_before_capping
    for where, edge in found.edges:
        result = "not allowed" if edge.is_error else rules.show(found.result, edge.result)
        notes.append(f"{where.capitalize()}: {result}.")
    if found.result == "attribute" and len(found.columns) == 1:
        header.append("Rule")
        rows = [
            [*row, Cell(rules.applications[cells[0]].text)]
            for row, cells in zip(rows, found.cells, strict=True)
        ]
    return table(capitalised(found.name), header, rows, found.text, (" ".join(notes),) if notes else ())


def _dice(rules: Rules) -> list[Block]:
    own = (die for die in rules.dice if not re.fullmatch(r"d\d+", die.name))
    entries = [
        Entry(capitalised(d.name), ", ".join(spoken(rules.show(d.type, face)) for face in d.faces) + ".")
        for d in own
    ]
    return [Block("Dice", entries=entries)] if entries else []


def _provenance(rules: Rules, sources: Sources, kind: str) -> list[Block]:
    notes = (note for note in rules.provenance if note.kind == kind)
    return _by_file(
        rules, sources, [(note.place, Entry(capitalised(note.subject), note.text)) for note in notes]
    )
