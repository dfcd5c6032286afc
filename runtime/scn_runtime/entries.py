"""What the story is made of. An entry holds plain values, and `str` of it is one line."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import ClassVar, Literal, NamedTuple, Self

from .audiences import EVERYONE, Audience
from .decisions import Decision
from .errors import Place
from .outcome import Outcome, describe_outcome
from .phrases import Named, Plain, Teller, shown
from .text import listed, plural

EntryKind = Literal["turn", "phase", "decision", "chance", "modifier", "change", "say", "end"]
_SET = object.__setattr__


def _difference(old: Plain, new: Plain) -> str:
    if isinstance(old, tuple) and isinstance(new, tuple):
        before, after = set(old), set(new)
        gained, lost = [m for m in new if m not in before], [m for m in old if m not in after]
        parts = (("gains", gained), ("loses", lost))
        return "; ".join(f"{word} {listed(list(map(shown, some)))}" for word, some in parts if some)
    change = f"{shown(old)} -> {shown(new)}"
    return f"{change} ({new - old:+d})" if type(old) is int and type(new) is int else change


class Cell(NamedTuple):
    """One value of a field or a `var`."""

    name: str
    at: tuple[str, ...] = ()  # the instances that it is for
    kind: str = ""  # whose field it is

    @property
    def holder(self) -> str:
        return f"{self.kind} {self.at[0]}" if self.at[0].isdigit() else self.at[0]

    def __str__(self) -> str:
        if self.kind:
            return f"{self.holder}.{self.name}"
        return f"{self.name}[{', '.join(self.at)}]" if self.at else self.name


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    kind: ClassVar[EntryKind]
    rule: str = ""  # the attribute, rule or escalation behind it
    seen_by: Audience = field(default=EVERYONE, compare=False, repr=False)
    under: Told | None = field(default=None, repr=False)  # the sentence of the rule that was running

    @property
    def text(self) -> str:
        raise NotImplementedError

    def told_to(self, audience: Audience, under: Told | None) -> Self:
        """A copy, made several times as fast as `replace` would."""
        other = object.__new__(type(self))
        names: tuple[str, ...] = self.__match_args__
        for name in names:
            _SET(other, name, getattr(self, name))
        _SET(other, "rule", self.rule)
        _SET(other, "seen_by", audience)
        _SET(other, "under", under)
        return other

    def __str__(self) -> str:
        return f"{self.text} [{self.rule}]" if self.rule else self.text


@dataclass(frozen=True, slots=True)
class TurnBegan(Entry):
    kind = "turn"
    turn: int
    name: str = ""  # in the game's calendar

    @property
    def text(self) -> str:
        return f"Turn {self.turn}" + f": {self.name}" * bool(self.name)


@dataclass(frozen=True, slots=True)
class PhaseBegan(Entry):
    kind = "phase"
    phase: str
    by: str | None
    label: str = ""  # what `show phase` calls it this time

    @property
    def text(self) -> str:
        name = self.label or self.phase
        return name if self.by is None else f"{name} by {self.by}"


@dataclass(frozen=True, slots=True)
class Acted(Entry):
    kind = "decision"
    by: str
    decision: Decision | None  # None to those from whom it is a secret

    @property
    def text(self) -> str:
        return f"{self.by} acts in secret" if self.decision is None else f"{self.by}: {self.decision}"


@dataclass(frozen=True, slots=True)
class Chose(Entry):
    kind = "decision"
    by: str
    picks: tuple[str, ...] | None  # None to those from whom it is a secret
    question: str = ""  # the author's
    of: str = ""  # the type of what is picked
    name: str = ""  # what the rule calls it

    @property
    def text(self) -> str:
        if self.picks is None:
            return f"{self.by} picks in secret"
        asked = f" ({self.question or self.name})" if self.question or self.name else ""
        return f"{self.by} picks {listed(list(self.picks), most=40) or 'nothing'}{asked}"


@dataclass(frozen=True, slots=True)
class Drew(Entry):
    kind = "chance"
    by: str | None  # whoever alone may see it
    drawn: str | None  # None to those from whom it is a secret

    @property
    def text(self) -> str:
        return " ".join(filter(None, [self.by, "draws", "in secret" if self.drawn is None else self.drawn]))


class Pool(NamedTuple):
    """Of dice that explode, or of which only some are kept."""

    dice: int  # any further faces come of explosions
    highest: int | None  # how many are kept
    lowest: int | None

    @property
    def kept(self) -> str:
        if self.highest is not None:
            return f", keeping the highest {self.highest}"
        return "" if self.lowest is None else f", keeping the lowest {self.lowest}"


@dataclass(frozen=True, slots=True)
class Rolled(Entry):
    kind = "chance"
    dice: str  # such as 2d6
    faces: tuple[str, ...]
    total: int
    is_counting: bool  # then the total is how many count
    purpose: str  # what the rule calls the result
    die: str = ""  # such as d6
    pool: Pool | None = None

    @property
    def count(self) -> int:
        return len(self.faces)

    @property
    def text(self) -> str:
        if self.pool:
            total = f"of which {self.total} count" if self.is_counting else f"making {self.total}"
            result = f"{', '.join(self.faces)}{self.pool.kept}, {total}"
        elif self.is_counting:
            result = f"{', '.join(self.faces)}, of which {self.total} count"
        else:
            result = "+".join(self.faces) + (f" = {self.total}" if len(self.faces) > 1 else "")
        return f"rolls {self.dice}{f' for {self.purpose}' if self.purpose else ''}: {result}"


@dataclass(frozen=True, slots=True)
class RolledInSecret(Entry):
    kind = "chance"
    by: str | None

    @property
    def text(self) -> str:
        return f"{self.by} rolls in secret" if self.by else "rolls in secret"


class Column(NamedTuple):
    arguments: tuple[int, ...]
    first: str
    shift: int
    last: str | None  # None if nothing moved it

    def __str__(self) -> str:
        found = f"{' against '.join(map(str, self.arguments))} is column {self.first}"
        way = "right" if self.shift > 0 else "left"
        moved = f"shifted {abs(self.shift)} {way}" if self.shift else "capped"
        return found if self.last is None else f"{found}; {moved} to {self.last}"


@dataclass(frozen=True, slots=True)
class Reading:
    """Where a table was read, and what it said."""

    column: Column | None
    row: int
    result: str
    is_assumed: bool

    def told(self, table: str, how: str) -> str:
        result = f"result {self.result}{' (an assumed cell)' * self.is_assumed}"
        return f"{table}: " + "; ".join(map(str, filter(None, [self.column, how, result])))


@dataclass(frozen=True, slots=True)
class RolledOn(Entry):
    kind = "chance"
    table: str
    faces: tuple[int, ...]
    reading: Reading | None  # None to those who may not know what went into it

    @property
    def text(self) -> str:
        total = sum(self.faces)
        how = "rolls " + "+".join(map(str, self.faces)) + (f" = {total}" if len(self.faces) > 1 else "")
        if self.reading is None:
            return f"{self.table}: {how}; the result rests on a secret"
        row = self.reading.row
        return self.reading.told(self.table, how + (f", {row - total:+d} makes {row}" * (row != total)))


@dataclass(frozen=True, slots=True)
class LookedUp(Entry):
    kind = "say"
    table: str
    reading: Reading

    @property
    def text(self) -> str:
        return self.reading.told(self.table, f"read at {self.reading.row}")


@dataclass(frozen=True, slots=True)
class Modified(Entry):
    kind = "modifier"
    value: str
    arguments: tuple[Plain, ...]
    old: Plain
    new: Plain
    reason: str = ""  # the modifier's own message
    clause: int = 0  # in `Rules.clauses`
    place: Place | None = None

    @property
    def subject(self) -> str:
        parts = (f"{{{shown(one)}}}" if isinstance(one, tuple) else shown(one) for one in self.arguments)
        return f"{self.value}({', '.join(parts)})" if self.arguments else self.value

    @property
    def difference(self) -> str:
        return _difference(self.old, self.new)

    @property
    def text(self) -> str:
        return f"{self.subject}: {self.difference}"

    def __str__(self) -> str:
        cause = ": ".join(filter(None, [self.rule, self.reason])) or self.place
        return f"{self.text} [{cause}]" if cause else self.text


@dataclass(frozen=True, slots=True)
class Changed(Entry):
    kind = "change"
    cell: Cell
    old: Plain
    new: Plain

    @property
    def difference(self) -> str:
        return _difference(self.old, self.new)

    @property
    def text(self) -> str:
        return f"{self.cell}: {self.difference}"


@dataclass(frozen=True, slots=True)
class Moved(Changed):
    """A change to where a piece stands."""


@dataclass(frozen=True, slots=True)
class Revealed(Entry):
    kind = "change"
    cell: Cell
    value: Plain
    is_local: bool = False  # the cell is only a name in a rule

    @property
    def text(self) -> str:
        return f"{self.cell} is revealed: {shown(self.value)}"


@dataclass(frozen=True, slots=True)
class Concealed(Entry):
    """A change that took the value out of the reader's sight."""

    kind = "change"
    cell: Cell

    @property
    def text(self) -> str:
        return f"{self.cell} is now a secret"


@dataclass(frozen=True, slots=True)
class OfPiece(Entry):
    kind = "change"
    piece: Named
    at: Named | None  # None if it is off the map, or the reader may not know

    @property
    def _where(self) -> str:
        return f" in {self.at}" if self.at else ""


@dataclass(frozen=True, slots=True)
class Created(OfPiece):
    side: Named | None = None

    @property
    def text(self) -> str:
        return f"{self.piece} is created{f' for {self.side}' if self.side else ''}{self._where}"


@dataclass(frozen=True, slots=True)
class TurnedUp(OfPiece):
    is_glimpse: bool = False  # it is only shown, and stays face down

    @property
    def text(self) -> str:
        return f"{self.piece} is {'shown' if self.is_glimpse else 'turned face up'}{self._where}"


@dataclass(frozen=True, slots=True)
class TurnedDown(OfPiece):
    @property
    def text(self) -> str:
        return f"{self.piece} is turned face down{self._where}"


@dataclass(frozen=True, slots=True)
class Shuffled(Entry):
    kind = "change"
    of: str  # their kind
    count: int

    @property
    def text(self) -> str:
        return f"shuffles {plural(self.count, 'face-down piece')}"


@dataclass(frozen=True, slots=True)
class Said(Entry):
    kind = "say"
    words: str

    @property
    def text(self) -> str:
        return self.words


@dataclass(frozen=True, slots=True)
class Told(Entry):
    """An author's sentence for what happens. It is empty where they want nothing said."""

    kind = "say"
    words: str
    of: Teller
    name: str

    @property
    def text(self) -> str:
        return self.words or f"{self.name} goes untold."


@dataclass(frozen=True, slots=True)
class ClockMoved(Entry):
    kind = "say"
    escalation: str
    members: tuple[str, ...]  # whose clock it is
    verb: str

    @property
    def text(self) -> str:
        members = f"({', '.join(self.members)})" if self.members else ""
        return f"{self.escalation}{members} {self.verb}."


@dataclass(frozen=True, slots=True)
class RuleSwitched(Entry):
    kind = "say"
    name: str
    is_on: bool

    @property
    def text(self) -> str:
        return f"The rule {self.name} {'starts' if self.is_on else 'stops'}."


@dataclass(frozen=True, slots=True)
class Scored(Entry):
    """A side's points at the end, or with a reason, one line of them."""

    kind = "end"
    side: str
    points: int
    reason: str | None = None

    @property
    def text(self) -> str:
        if self.reason is None:
            return f"{self.side} has {plural(self.points, 'point')}"
        return f"  {self.points!s:>3}  {self.reason}"


@dataclass(frozen=True, slots=True)
class Ended(Entry):
    kind = "end"
    outcome: Outcome = field(hash=False)

    @property
    def text(self) -> str:
        return describe_outcome(self.outcome)
