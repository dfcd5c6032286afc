"""Secrets that the author's own rules give away."""

from __future__ import annotations

from ..analysis.secrets.disclosures import Channel, Disclosure, disclosures
from ..analysis.secrets.owners import is_identity
from ..analysis.secrets.taint import Secret, Taint
from ..diagnostics import Note, Report
from ..ir.nodes import Function
from ..lower.secrets.faces import mark_faces
from ..lower.translation import translate
from ..program.symbols import Variable
from ..program.whole import Program

_HOW = {
    Channel.SAYING: "This `say` tells {} to a side that may not see it.",
    Channel.WHETHER_SAID: "Whether this is said rests on {}, so it gives that away.",
    Channel.REFUSAL: "This message holds {}, which the side that reads it may not see.",
    Channel.QUESTION: "This question tells {} to a side that may not see it.",
    Channel.WHETHER_ASKED: "Whether this is asked rests on {}, which the side that is asked may not see.",
    Channel.CHOICES: "What a side may choose here rests on {}, which it may not see.",
}
_MEANT = "If that is meant, write `reveal(…)` round the secret, or a `reveal` line before this."


def _named(secret: Secret) -> str:
    source = secret.source
    if isinstance(source, Function):
        return f"the secret action `{source.label}`"
    if isinstance(source, Variable) and is_identity(source):
        return f"the face of a face-down {source.index[0].name}"
    return f"the secret `{source.name}`" if isinstance(source, Variable) or source.name else "a secret"


def _help(found: Disclosure) -> str:
    is_said = found.channel in (Channel.SAYING, Channel.WHETHER_SAID)
    return f"Say it `to` the side that knows. {_MEANT}" if is_said else _MEANT


def check(program: Program, report: Report) -> None:
    module, told = translate(program, Report()), set()
    if module:
        mark_faces(module)
    for found in disclosures(Taint(module)) if module else ():
        source, place = found.span.source, found.secret.place
        if (source, found.span.line) not in told:
            told.add((source, found.span.line))
            is_apart = place is not None and (place.source, place.line) != (source, found.span.line)
            notes = (Note(place, "The secret comes in here."),) if place and is_apart else ()
            message = _HOW[found.channel].format(_named(found.secret))
            report.warning("secret-given-away", found.span, message, _help(found), notes)
