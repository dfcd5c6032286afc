"""Imports a file as a user would, and reads back what the text means."""

from fractions import Fraction
from pathlib import Path

import openpyxl

from support.cli import scn
from support.projects import diagnostics, write


def workbook(name, rows, formats=None):
    """`formats` are number formats by cell, such as {"B1": "h:mm"}."""
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cell, number_format in (formats or {}).items():
        book.active[cell].number_format = number_format
    book.save(name)
    return book


def imported(name, content=None, *options):
    """Writes out.scn, which must check clean and be tidy. Gives its text, and the warnings."""
    if content is not None:
        write({name: content})
    ran = scn("import", name, "-o", "out.scn", *options)
    assert diagnostics("out.scn") == []
    scn("fmt", "--check", "out.scn")
    with open("out.scn", encoding="utf-8") as file:
        return file.read(), ran.err.removesuffix("Wrote out.scn.\n")


def refused(name, content=None, *options, code=1):
    """The message. Nothing may be written."""
    if content is not None:
        write({name: content})
    ran = scn("import", name, "-o", "refused.scn", *options, code=code)
    assert not ran.out and not list(Path().glob("*refused*"))
    return ran.err


def odds(question):
    return {
        result: Fraction(p)
        for result, p in scn("odds", "out.scn", question, "--json").json["distribution"].items()
    }


def described():
    return scn("describe", "out.scn", "--json").json
