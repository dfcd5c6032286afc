"""Sorting, heaps and bisection, on the lists of the typed subset."""

from __future__ import annotations

from .containers import (
    START,
    list_append,
    list_at,
    list_copy,
    list_pop,
    list_reverse,
    list_set,
    list_with_room,
)
from .machine import G, load, shift_right, store
from .numbers import is_less


def float_rank(bits: int) -> int:
    """A whole number that is ordered as the float is. The two zeros are equal."""
    return -shift_right(bits << 1, 1) if bits < 0 else bits


def first_order(items: int, is_reversed: int) -> int:
    """A list of the items' places."""
    order = list_with_room(load(items))
    for at in range(load(items)):
        list_append(order, load(items) - 1 - at if is_reversed else at)
    return order


def merge_runs(to: int, left: int, middle: int, end: int, keys: int, is_plain: int) -> None:
    right = middle
    for at in range(to, to + end - left, 8):
        is_right = left == middle
        if not is_right and right < end:
            a, b = list_at(keys, load(left)), list_at(keys, load(right))
            is_right = b < a if is_plain else a != b and is_less(b, a)
        store(at, load(right if is_right else left))
        right += is_right << 3
        left += 8 - (is_right << 3)


def sort_order(order: int, keys: int, is_plain: int) -> None:
    """A merge sort, which is stable. The keys are whole numbers if `is_plain`, and otherwise any values."""
    size, run = load(order) << 3, 8
    source, to = load(order + START), load(list_with_room(load(order)) + START)
    while run < size:
        for at in range(0, size, 2 * run):
            middle, end = at + run if at + run < size else size, at + 2 * run if at + 2 * run < size else size
            merge_runs(to + at, source + at, source + middle, source + end, keys, is_plain)
        source, to, run = to, source, 2 * run
    store(order + START, source)


def put_in_order(items: int, order: int, is_reversed: int) -> None:
    mark = G.free
    old = list_copy(items)
    for at in range(load(items)):
        list_set(items, at, list_at(old, list_at(order, at)))
    if is_reversed:
        list_reverse(items)
    G.free = mark


def place_after(items: int, one: int, is_float: int) -> int:
    low, high, rank = 0, load(items), float_rank(one) if is_float else one
    while low < high:
        middle = low + high >> 1
        if rank < (float_rank(list_at(items, middle)) if is_float else list_at(items, middle)):
            high = middle
        else:
            low = middle + 1
    return low


def heap_rise(heap: int, at: int, one: int) -> None:
    while at and one < list_at(heap, at - 1 >> 1):
        list_set(heap, at, list_at(heap, at - 1 >> 1))
        at = at - 1 >> 1
    list_set(heap, at, one)


def heap_push(heap: int, one: int) -> None:
    list_append(heap, one)
    heap_rise(heap, load(heap) - 1, one)


def heap_pop(heap: int) -> int:
    """It leaves the list as `heapq` does."""
    last = list_pop(heap, -1)
    length, at, child = load(heap), 0, 1
    if not length:
        return last
    least = list_at(heap, 0)
    while child < length:
        child += child + 1 < length and list_at(heap, child + 1) <= list_at(heap, child)
        list_set(heap, at, list_at(heap, child))
        at, child = child, 2 * child + 1
    heap_rise(heap, at, last)
    return least
