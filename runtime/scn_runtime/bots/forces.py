"""The pieces of a position, as one side weighs them."""

from __future__ import annotations

from .. import survey
from ..engine import EnginePosition
from .features import Features
from .theatre import Theatre

NOWHERE = -1
_IN_RESERVE = 0.9  # of their worth on the map
_NEUTRAL = 0.3  # likewise, for the pieces of a side that never plays
_WOUND = 0.25


class Piece:
    """A row of the survey."""

    def __init__(self, row: int) -> None:
        self.row: int = row
        self.state: int = 0
        self.at: int = NOWHERE
        self.aim: int = NOWHERE  # the enemy sector that it is to attack
        self.blow: float = 0.0  # its strength against that sector
        self.side: int = -1
        self.is_mine: bool = False
        self.is_spent: bool = False  # it has fought in this phase
        self.size: int = 0  # in a stack
        self.attack: float = 0.0
        self.defense: float = 0.0
        self.bulk: float = 0.0
        self.might: float = 0.0  # in average pieces
        self.worth: float = 0.0
        self.pace: float = 0.0

    def is_like(self, other: Piece) -> bool:
        """In all but its aim, and whether it has fought."""
        is_as_strong = (
            self.attack == other.attack and self.defense == other.defense and self.bulk == other.bulk
        )
        return is_as_strong and self.at == other.at and self.side == other.side and self.worth == other.worth


class Force:
    """The sums of one camp's pieces in each sector."""

    def __init__(self, size: int) -> None:
        self.count: list[int] = [0] * size
        self.attack: list[float] = [0.0] * size
        self.defense: list[float] = [0.0] * size
        self.bulk: list[float] = [0.0] * size
        self.worth: list[float] = [0.0] * size

    def add(self, piece: Piece, sign: int) -> None:
        at = piece.at
        self.count[at] += sign
        self.attack[at] += sign * piece.attack
        self.defense[at] += sign * piece.defense
        self.bulk[at] += sign * piece.bulk
        self.worth[at] += sign * piece.worth


class Reader:
    """`marks` are the rows' states as a phase of battles began, which tell who has fought. Or none."""

    def __init__(self, theatre: Theatre, side: int, weights: Features, marks: list[int]) -> None:
        self.theatre: Theatre = theatre
        self.is_ally: list[bool] = [
            one in theatre.rules.allies[side] for one in range(len(theatre.is_neutral))
        ]
        self._marks: list[int] = marks
        self._vital: float = weights.vital
        self._supply: float = 2 * weights.supply

    def piece(self, position: EnginePosition, row: int) -> Piece:
        theatre, piece = self.theatre, Piece(row)
        piece.state = position.probe(survey.STATE, row, 0)
        at = piece.state % survey.PLACES - 1
        piece.side = position.probe(survey.SIDE, row, 0) if at >= 0 or row < theatre.pieces else -1
        if piece.side < 0:
            return piece
        piece.at = theatre.ground.size if at == survey.RESERVE else at
        piece.is_mine = self.is_ally[piece.side]
        piece.is_spent = (
            len(self._marks) > 0 and piece.state // survey.PLACES != self._marks[row] // survey.PLACES
        )
        if at < 0 and not piece.is_mine:
            return piece
        piece.attack = position.probe(survey.ATTACK, row, 0) / survey.UNIT
        piece.defense = position.probe(survey.DEFENSE, row, 0) / survey.UNIT
        piece.bulk = position.probe(survey.BULK, row, 0) / survey.UNIT
        piece.pace = theatre.paces[row]
        piece.size = 1 if piece.pace > 0 else 0
        might = (
            position.probe(survey.COUNT, row, 0) / 4 + 0.75 * (piece.attack + piece.defense) / theatre.usual
        )
        piece.might = might * max(0.4, 1.0 - _WOUND * position.probe(survey.WOUNDS, row, 0))
        piece.worth = piece.might + (self._vital if theatre.vital[row] else 0.0)
        piece.worth += self._supply * theatre.dependants[row]
        if at == survey.RESERVE or theatre.is_neutral[piece.side]:
            piece.worth *= _IN_RESERVE if at == survey.RESERVE else _NEUTRAL
        return piece

    def holding(self, position: EnginePosition, at: int) -> float:
        """1 for a sector that it holds, -1 for the enemy's, and otherwise 0."""
        holder = position.probe(survey.HOLDER, at, 0)
        if holder < 0 or self.theatre.is_neutral[holder]:
            return 0.0
        return 1.0 if self.is_ally[holder] else -1.0
