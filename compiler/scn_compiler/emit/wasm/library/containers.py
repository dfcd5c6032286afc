"""Objects, lists, dicts and sets for the typed subset. They lie in the arena, which is freed whole."""

from __future__ import annotations

from ..words import ITEMS, MISSING, NONE
from . import machine
from .machine import below, clear, copy, load, load32, shift_right, store, store32, trap
from .tuples import SPREAD, push_between, seal

# Each starts with its length, its room, and the address of its items.
ROOM, START = 8, 16
# The items of a dict or a set are pairs. One that is deleted has the key MISSING. All but small ones
# have an index, with twice the room, which is a power of two.
USED, INDEX = 24, 32
FIRST_ROOM, MOST_UNINDEXED = 4, 8


class G(machine.G):
    ceiling: int  # objects grow up from the arena's start, and stored positions down from its end to here


def reserve(size: int) -> int:
    start = G.free
    G.free = start + size
    if G.free > G.ceiling:
        trap()
    return start


def object_new(kind: int, size: int) -> int:
    made = reserve(size)
    store(made, kind)
    return made


def list_with_room(room: int) -> int:
    if not below(room, 1 << 28):
        trap()
    made = reserve((room << 3) + 24)
    store(made, 0)
    store(made + ROOM, room)
    store(made + START, made + 24)
    return made


def list_new() -> int:
    return list_with_room(FIRST_ROOM)


def list_length(items: int) -> int:
    return load(items)


def list_at(items: int, at: int) -> int:
    return load(load(items + START) + (at << 3))


def list_set(items: int, at: int, one: int) -> None:
    store(load(items + START) + (at << 3), one)


def checked_index(at: int, length: int) -> int:
    if not below(at, length):
        at += length
        if not below(at, length):
            trap()
    return at


def list_item(items: int, at: int) -> int:
    return load(load(items + START) + (checked_index(at, load(items)) << 3))


def list_put(items: int, at: int, one: int) -> None:
    store(load(items + START) + (checked_index(at, load(items)) << 3), one)


def move_words(to: int, source: int, count: int) -> None:
    """Downwards, if they overlap. A short loop is quicker than the instruction, which calls out."""
    if count > 24:
        copy(to, source, count << 3)
        return
    for at in range(0, count << 3, 8):
        store(to + at, load(source + at))


def list_grow(items: int) -> None:
    room = 2 * load(items + ROOM) + FIRST_ROOM
    start = reserve(room << 3)
    for at in range(0, load(items) << 3, 8):
        store(start + at, load(load(items + START) + at))
    store(items + ROOM, room)
    store(items + START, start)


def list_append(items: int, one: int) -> None:
    length = load(items)
    if length == load(items + ROOM):
        list_grow(items)
    store(load(items + START) + (length << 3), one)
    store(items, length + 1)


def list_between(start: int, count: int) -> int:
    made = list_with_room(count)
    store(made, count)
    move_words(made + 24, start, count)
    return made


def list_copy(items: int) -> int:
    return list_between(load(items + START), load(items))


def list_from_tuple(items: int) -> int:
    return list_between((items & 0xFFFFFFFF) + ITEMS, load32(items))


def push_list(items: int) -> None:
    push_between(load(items + START), load(items + START) + (load(items) << 3))


def list_sealed(items: int) -> int:
    mark = G.top
    push_list(items)
    return seal(mark)


def slice_end(end: int, length: int, otherwise: int) -> int:
    if end == NONE:
        return otherwise
    end += length & -(end < 0)
    return 0 if end < 0 else length if end > length else end


def list_slice(items: int, start: int, end: int) -> int:
    start, end = slice_end(start, load(items), 0), slice_end(end, load(items), load(items))
    return list_between(load(items + START) + (start << 3), end - start if end > start else 0)


def list_plus(a: int, b: int) -> int:
    made = list_with_room(load(a) + load(b))
    store(made, load(a) + load(b))
    move_words(made + 24, load(a + START), load(a))
    move_words(made + 24 + (load(a) << 3), load(b + START), load(b))
    return made


def list_times(items: int, count: int) -> int:
    length = load(items)
    made = list_with_room(length * count if count > 0 else 0)
    store(made, load(made + ROOM))
    end = made + 24 + (load(made) << 3)
    if length != 1:
        for at in range(made + 24, end, length << 3):
            move_words(at, load(items + START), length)
    elif count > 24 and not list_at(items, 0):
        clear(made + 24, count << 3)
    else:
        one = list_at(items, 0)
        for at in range(made + 24, end, 8):
            store(at, one)
    return made


def list_pop(items: int, at: int) -> int:
    length = load(items)
    place = load(items + START) + (checked_index(at, length) << 3)
    one = load(place)
    for later in range(place, load(items + START) + (length - 1 << 3), 8):
        store(later, load(later + 8))
    store(items, length - 1)
    return one


def list_insert(items: int, at: int, one: int) -> None:
    at, last = slice_end(at, load(items), 0), load(items)
    list_append(items, one)
    while last > at:
        list_set(items, last, list_at(items, last - 1))
        last -= 1
    list_set(items, at, one)


def list_find(items: int, one: int) -> int:
    for at in range(load(items)):
        if list_at(items, at) == one:
            return at
    return -1


def list_has(items: int, one: int) -> bool:
    return list_find(items, one) >= 0


def list_index(items: int, one: int) -> int:
    at = list_find(items, one)
    if at < 0:
        trap()
    return at


def list_remove(items: int, one: int) -> None:
    list_pop(items, list_index(items, one))


def list_clear(items: int) -> None:
    store(items, 0)


def list_reverse(items: int) -> None:
    last = load(items) - 1
    for at in range(last + 1 >> 1):
        one = list_at(items, at)
        list_set(items, at, list_at(items, last - at))
        list_set(items, last - at, one)


def lists_are_equal(a: int, b: int) -> bool:
    if a == NONE or b == NONE or load(a) != load(b):
        return a == b
    for at in range(load(a)):  # noqa: SIM110
        if list_at(a, at) != list_at(b, at):
            return False
    return True


def dict_new() -> int:
    made = reserve(40)
    store(made + START, 0)
    dict_clear(made)
    return made


def dict_clear(table: int) -> None:
    store(table, 0)
    store(table + ROOM, 0)
    store(table + USED, 0)
    store(table + INDEX, 0)


def dict_used(table: int) -> int:
    return load(table + USED)


def dict_key(table: int, at: int) -> int:
    return load(load(table + START) + (at << 4))


def dict_value(table: int, at: int) -> int:
    return load(load(table + START) + (at << 4) + 8)


def dict_slot(table: int, key: int) -> int:
    """The place in the index that has the address of its pair, or else the first that is free."""
    index, mask, at = load(table + INDEX), (load(table + ROOM) << 3) - 4, shift_right(key * SPREAD, 32)
    while load32(index + (at & mask)) and load(load32(index + (at & mask))) != key:
        at += 4
    return index + (at & mask)


def dict_index(table: int) -> None:
    store(table + INDEX, reserve(load(table + ROOM) << 3))
    clear(load(table + INDEX), load(table + ROOM) << 3)
    for pair in range(load(table + START), load(table + START) + (load(table + USED) << 4), 16):
        if load(pair) != MISSING:
            store32(dict_slot(table, load(pair)), pair)


def dict_find(table: int, key: int) -> int:
    """The address of its pair, or 0."""
    if not load(table + INDEX):
        for pair in range(load(table + START), load(table + START) + (load(table + USED) << 4), 16):
            if load(pair) == key:
                return pair
        return 0
    return load32(dict_slot(table, key))


def dict_refill(table: int, source: int, room: int) -> None:
    start = reserve(room << 4)
    end = start
    for pair in range(load(source + START), load(source + START) + (load(source + USED) << 4), 16):
        if load(pair) != MISSING:
            store(end, load(pair))
            store(end + 8, load(pair + 8))
            end += 16
    store(table, end - start >> 4)
    store(table + USED, end - start >> 4)
    store(table + ROOM, room)
    store(table + START, start)
    store(table + INDEX, 0)
    if room > MOST_UNINDEXED:
        dict_index(table)


def dict_add(table: int, key: int, value: int) -> None:
    """Of a key that it does not have."""
    if load(table + USED) == load(table + ROOM):
        room = MOST_UNINDEXED
        while room < 2 * load(table):
            room <<= 1
        dict_refill(table, table, room)
    pair = load(table + START) + (load(table + USED) << 4)
    if load(table + INDEX):
        store32(dict_slot(table, key), pair)
    store(pair, key)
    store(pair + 8, value)
    store(table, load(table) + 1)
    store(table + USED, load(table + USED) + 1)


def dict_put(table: int, key: int, value: int) -> None:
    pair = dict_find(table, key)
    if pair:
        store(pair + 8, value)
    else:
        dict_add(table, key, value)


def dict_has(table: int, key: int) -> bool:
    return dict_find(table, key) != 0


def dict_get(table: int, key: int, otherwise: int) -> int:
    pair = dict_find(table, key)
    return load(pair + 8) if pair else otherwise


def dict_item(table: int, key: int) -> int:
    pair = dict_find(table, key)
    if not pair:
        trap()
    return load(pair + 8)


def dict_set_default(table: int, key: int, value: int) -> int:
    pair = dict_find(table, key)
    if not pair:
        dict_add(table, key, value)
    return load(pair + 8) if pair else value


def dict_pop(table: int, key: int, otherwise: int) -> int:
    pair = dict_find(table, key)
    if not pair:
        return otherwise
    store(pair, MISSING)
    store(table, load(table) - 1)
    return load(pair + 8)


def dict_take(table: int, key: int) -> int:
    return dict_pop(table, key, dict_item(table, key))


def dict_delete(table: int, key: int) -> None:
    dict_take(table, key)


def dict_copy(table: int) -> int:
    made = dict_new()
    dict_refill(made, table, load(table + ROOM))
    return made


def set_add(table: int, key: int) -> None:
    dict_put(table, key, NONE)


def set_discard(table: int, key: int) -> None:
    dict_pop(table, key, 0)
