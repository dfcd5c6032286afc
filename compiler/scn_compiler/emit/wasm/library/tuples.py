"""Tuples, and the sets that are sorted tuples. One is built on the stack, and then sealed."""

from __future__ import annotations

from ..words import BITS, ITEMS, MISSING, NONE, NOTE, TUPLE
from .machine import (
    G,
    L,
    below,
    copy,
    host,
    load,
    load32,
    lowest_bit,
    shift_right,
    store,
    store32,
    trap,
)

SPREAD = 0x9E3779B97F4A7C15
ADDRESS = 0xFFFFFFFF
FIRST_HASHES = 1 << 13  # bytes
SEARCHES = 6  # of a set, after which it is worth a bit set


def freed(free: int, result: int) -> int:
    """After a call of typed code, whose lists and objects are not needed again."""
    G.free = free
    return result


def size(items: int) -> int:
    return load32(items)


def item(items: int, at: int) -> int:
    return load(items + (at << 3) + ITEMS)


def end_of(items: int) -> int:
    return items + (load32(items) << 3) + ITEMS


def push(word: int) -> None:
    top = G.top
    store(top, word)
    G.top = top + 8


def push_present(word: int) -> None:
    top = G.top
    store(top, word)
    G.top = top + ((word != NONE) << 3)


def push_between(start: int, end: int) -> None:
    top = G.top
    G.top += end - start
    if end - start > 512:
        copy(top, start, end - start)
        return
    for at in range(start, end, 8):
        store(top, load(at))
        top += 8


def push_all(items: int) -> None:
    push_between(items + ITEMS, end_of(items))


def slide(mark: int, start: int) -> None:
    """What has been pushed since `start` takes the place of all since the mark."""
    for at in range(start, G.top, 8):
        store(mark, load(at))
        mark += 8
    G.top = mark


def hash_of(start: int, end: int) -> int:
    mixed = end - start
    while start + 8 < end:
        mixed = (mixed + load(start)) * SPREAD + load(start + 8) * 0xD6E8FEB86659FD93
        start += 16
    if start < end:
        mixed = (mixed + load(start)) * SPREAD
    return shift_right((mixed ^ shift_right(mixed, 29)) * SPREAD, 32)


def file(entry: int) -> None:
    at = shift_right(entry, 32) << 3 & G.hash_mask
    while load(G.hashes + at):
        at = at + 8 & G.hash_mask
    store(G.hashes + at, entry)
    G.hash_room -= 1


def widen_hashes() -> None:
    """The table grows with the heap, so that a small game's stays in the processor's cache."""
    old, end = G.hashes, G.hashes + G.hash_mask + 1
    G.hash_mask = G.hash_mask * 4 + 3
    G.hashes, G.hash_room = allocate(G.hash_mask + 1), G.hash_mask // 12
    for at in range(old, end, 8):
        if load(at):
            file(load(at))


def allocate(length: int) -> int:
    start = G.heap
    G.heap += length
    if G.heap > L.HEAP_END:
        trap()
    return start


def seal(mark: int) -> int:
    """The tuple of all that has been pushed since the mark, which is taken off the stack."""
    length = G.top - mark
    if not length:
        return L.EMPTY
    G.top = mark
    hashed, table, mask = hash_of(mark, mark + length), G.hashes, G.hash_mask
    place = hashed << 3 & mask
    entry = load(table + place)
    while entry:
        if shift_right(entry, 32) == hashed and size(entry) << 3 == length:
            at, differs = 0, 0
            while at < length:
                differs |= load(mark + at) ^ load(entry + at + ITEMS)
                at += 8
            if not differs:
                return entry & ADDRESS | TUPLE
        place = place + 8 & mask
        entry = load(table + place)
    made = allocate(length + ITEMS)
    store32(made, length >> 3)
    for at in range(0, length, 8):
        store(made + at + ITEMS, load(mark + at))
    store(table + place, hashed << 32 | made)
    G.hash_room -= 1
    if G.hash_room <= 0:
        widen_hashes()
    return made | TUPLE


def seal_unless_whole(mark: int, whole: int) -> int:
    """For members that are some of those of a tuple, or all of them and perhaps more."""
    if G.top - mark != size(whole) << 3:
        return seal(mark)
    G.top = mark
    return whole


def file_constants() -> None:
    """So that sealing finds them."""
    one, end = L.TUPLES, G.heap
    G.hashes, G.hash_mask, G.hash_room = allocate(FIRST_HASHES), FIRST_HASHES - 1, FIRST_HASHES // 12
    while one < end:
        file(hash_of(one + ITEMS, end_of(one)) << 32 | one)
        if G.hash_room <= 0:
            widen_hashes()
        one = end_of(one)


def ask(mark: int) -> int:
    """The host's answer to the service and the operands that have been pushed. The question keeps it."""
    question = seal(mark)
    if not load(question + NOTE):
        G.question, G.reply = question, MISSING
        host()
        if G.reply == MISSING:
            trap()
        store(question + NOTE, G.reply ^ MISSING)
    return load(question + NOTE) ^ MISSING


def ask_of(service: int, a: int, b: int, c: int) -> int:
    mark = G.top
    push(service)
    push(a)
    push(b)
    push(c)
    return ask(mark)


def slice_of(items: int, start: int, end: int) -> int:
    mark = G.top
    if start < end:
        push_between(items + (start << 3) + ITEMS, items + (end << 3) + ITEMS)
    return seal(mark)


def rest(items: int) -> int:
    return slice_of(items, 1, size(items))


def appended(items: int, one: int) -> int:
    mark = G.top
    push_all(items)
    push(one)
    return seal(mark)


def replaced(items: int, at: int, one: int) -> int:
    mark = G.top
    push_all(items)
    store(mark + (at << 3), one)
    return seal(mark)


def first(items: int) -> int:
    return item(items, 0) if size(items) else NONE


def is_listed(one: int, items: int) -> bool:
    for at in range(items + ITEMS, end_of(items), 8):  # noqa: SIM110
        if load(at) == one:
            return True
    return False


def place_of(one: int, members: int) -> int:
    """The address of the first member that is not below it."""
    at, count = members + ITEMS, size(members)
    while count > 1:
        half = count >> 1
        at += (half << 3) & -(load(at + (half << 3) - 8) < one)
        count -= half
    return at + 8 if count and load(at) < one else at


def is_in(one: int, members: int) -> bool:
    """A bit set is what its first bit stands for, the count of its bits, and then those with a spare one."""
    bits = load32(members + BITS)
    if bits <= SEARCHES:
        return is_found(one, members)
    at, count = one - load(bits), load(bits + 8)
    at = at if below(at, count) else count
    return load(bits + (at >> 6 << 3) + 16) >> at & 1 != 0


def is_found(one: int, members: int) -> bool:
    """Where a set has no bit set, its searches are counted in that place."""
    count, searches = size(members), load32(members + BITS)
    if count < 4:
        for at in range(members + ITEMS, end_of(members), 8):  # noqa: SIM110
            if load(at) == one:
                return True
        return False
    store32(members + BITS, searches + 1 if searches < SEARCHES else bit_set(members))
    at = place_of(one, members)
    return at < end_of(members) and load(at) == one


def bit_set(members: int) -> int:
    """0 if they lie too far apart."""
    least = item(members, 0) & -64
    count = load(end_of(members) - 8) - least + 1
    if count >> 8 > size(members) + 4:
        return 0
    bits = allocate((count >> 6 << 3) + 24)
    store(bits, least)
    store(bits + 8, count)
    for at in range(members + ITEMS, end_of(members), 8):
        bit = load(at) - least
        store(bits + (bit >> 6 << 3) + 16, load(bits + (bit >> 6 << 3) + 16) | 1 << bit)
    return bits


def single(one: int) -> int:
    mark = G.top
    push_present(one)
    return seal(mark)


def with_member(members: int, one: int) -> int:
    mark, at, end = G.top, place_of(one, members), end_of(members)
    if one == NONE or (at < end and load(at) == one):
        return members
    push_between(members + ITEMS, at)
    push(one)
    push_between(at, end)
    return seal(mark)


def without_member(members: int, one: int) -> int:
    mark, at, end = G.top, place_of(one, members), end_of(members)
    if at == end or load(at) != one:
        return members
    push_between(members + ITEMS, at)
    push_between(at + 8, end)
    return seal(mark)


def union(a: int, b: int) -> int:
    if a == b or b == L.EMPTY or a == L.EMPTY:
        return b if a == L.EMPTY else a
    mark, left, left_end, right, right_end = G.top, a + ITEMS, end_of(a), b + ITEMS, end_of(b)
    top = mark
    while left < left_end and right < right_end:
        x, y = load(left), load(right)
        store(top, x if x < y else y)
        top, left, right = top + 8, left + ((x <= y) << 3), right + ((y <= x) << 3)
    G.top = top
    push_between(left, left_end)
    push_between(right, right_end)
    return seal_unless_whole(mark, a)


def push_difference(a: int, b: int) -> None:
    top, left, left_end, right, right_end = G.top, a + ITEMS, end_of(a), b + ITEMS, end_of(b)
    if size(b) > 3 * size(a) or load32(b + BITS) > SEARCHES:
        for at in range(left, left_end, 8):
            store(top, load(at))
            top += (not is_in(load(at), b)) << 3
        G.top = top
        return
    while left < left_end and right < right_end:
        x, y = load(left), load(right)
        store(top, x)
        top, left, right = top + ((x < y) << 3), left + ((x <= y) << 3), right + ((y <= x) << 3)
    G.top = top
    push_between(left, left_end)


def difference(a: int, b: int) -> int:
    if b == L.EMPTY:
        return a
    mark = G.top
    push_difference(a, b)
    return seal_unless_whole(mark, a)


def sort_by_gaps(start: int, end: int) -> None:
    """Shell's sort."""
    gap = 8
    while gap * 9 < end - start:
        gap = gap * 3 + 8
    while gap > 0:
        for at in range(start + gap, end, 8):
            one, to = load(at), at
            while to >= start + gap and load(to - gap) > one:
                store(to, load(to - gap))
                to -= gap
            store(to, one)
        gap = (gap - 8) // 3


def mark_between(start: int, end: int) -> int:
    """Sets a bit for each instance, and gives one for each stretch of them in which it has set any."""
    used = 0
    for at in range(start, end, 8):
        one = load(at)
        if below(one, L.MOST_INSTANCES):
            place = L.SORTING + (one >> 6 << 3)
            store(place, load(place) | 1 << one)
            used |= 1 << (one >> L.GRAIN)
    return used


def mark_set(members: int) -> int:
    """Likewise, a word at a time, for a set that is used again and again."""
    if size(members) >= 16 and load32(members + BITS) <= SEARCHES:
        store32(members + BITS, bit_set(members))
    bits = load32(members + BITS)
    if bits <= SEARCHES:
        return mark_between(members + ITEMS, end_of(members))
    least, most = load(bits), load(bits) + load(bits + 8) - 1
    for at in range(0, (most - least >> 6) + 1 << 3, 8):
        place = L.SORTING + (least >> 3) + at
        store(place, load(place) | load(bits + at + 16))
    return (2 << (most >> L.GRAIN)) - (1 << (least >> L.GRAIN))


def push_marked(used: int) -> None:
    top = G.top
    while used:
        start = lowest_bit(used) << L.GRAIN
        used &= used - 1
        for least in range(start, start + (1 << L.GRAIN), 64):
            bits = load(L.SORTING + (least >> 3))
            store(L.SORTING + (least >> 3), 0)
            while bits:
                store(top, least + lowest_bit(bits))
                top, bits = top + 8, bits & bits - 1
    G.top = top


def sort_instances(mark: int) -> None:
    """Leaves what has been pushed since the mark in order, each once, and without none."""
    end = G.top
    if end - mark > 8 or (end > mark and load(mark) == NONE):
        G.top = mark
        push_marked(mark_between(mark, end))


def sort_numbers(mark: int) -> None:
    """Like `sort_instances`."""
    sort_by_gaps(mark, G.top)
    top, last = mark, NONE
    for at in range(mark, G.top, 8):
        one = load(at)
        store(top, one)
        top, last = top + ((one != last) << 3), one
    G.top = top


def as_set(mark: int) -> int:
    """Like `seal`, with the whole numbers in order, each once, and without none."""
    sort_numbers(mark)
    return seal(mark)


def keep(kept: int, one: int, most: int, is_highest: int) -> int:
    mark = G.top
    push_all(kept)
    push(one)
    sort_by_gaps(mark, G.top)
    every = seal(mark)
    if most >= size(every):
        return every
    return slice_of(every, size(every) - most, size(every)) if is_highest else slice_of(every, 0, most)


def keep_highest(kept: int, one: int, most: int) -> int:
    return keep(kept, one, most, True)


def keep_lowest(kept: int, one: int, most: int) -> int:
    return keep(kept, one, most, False)


def any_difference(a: int, b: int) -> int:
    mark = G.top
    for at in range(a + ITEMS, end_of(a), 8):
        if not is_listed(load(at), b):
            push(load(at))
    return seal(mark)


def entry_at(results: int, count: int, at: int, default: int) -> int:
    return item(results, at) if below(at, count) else default


def entry_for(keys: int, results: int, key: int, default: int) -> int:
    at = place_of(key, keys)
    return load(at - keys + results) if at < end_of(keys) and load(at) == key else default
