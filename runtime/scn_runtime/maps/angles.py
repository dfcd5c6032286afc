"""Trigonometry from a fixed table, so that a scatter lands on the same point on every platform."""

from __future__ import annotations

from functools import lru_cache

ONE = 1_000_000
ROOT_THREE = 1_732_051

_SINES = (
    0, 17452, 34899, 52336, 69756, 87156, 104528, 121869, 139173, 156434, 173648, 190809, 207912, 224951,
    241922, 258819, 275637, 292372, 309017, 325568, 342020, 358368, 374607, 390731, 406737, 422618, 438371,
    453990, 469472, 484810, 500000, 515038, 529919, 544639, 559193, 573576, 587785, 601815, 615661, 629320,
    642788, 656059, 669131, 681998, 694658, 707107, 719340, 731354, 743145, 754710, 766044, 777146, 788011,
    798636, 809017, 819152, 829038, 838671, 848048, 857167, 866025, 874620, 882948, 891007, 898794, 906308,
    913545, 920505, 927184, 933580, 939693, 945519, 951057, 956305, 961262, 965926, 970296, 974370, 978148,
    981627, 984808, 987688, 990268, 992546, 994522, 996195, 997564, 998630, 999391, 999848, 1000000,
)  # fmt: skip


def sine(degrees: int) -> int:
    """In millionths."""
    half, angle = degrees % 360 // 180, degrees % 180
    size = _SINES[min(angle, 180 - angle)]
    return -size if half else size


@lru_cache(maxsize=4096)
def bearing_of(east: int, south: int) -> int:
    """The nearest whole degree, clockwise from north."""
    angle = min(range(91), key=lambda d: abs(abs(east) * _SINES[90 - d] - abs(south) * _SINES[d]))
    if south > 0:
        angle = 180 - angle
    return (-angle if east < 0 else angle) % 360
