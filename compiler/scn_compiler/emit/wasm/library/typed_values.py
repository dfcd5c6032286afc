"""What the typed subset does with tuples, and with values whose type it does not know."""

from __future__ import annotations

from ..words import MISSING, PARTS, PATH, TEXT, TUPLE, WHOLE
from .containers import checked_index, dict_add, dict_find, dict_index, dict_new, slice_end
from .groups import has_parts, offers
from .machine import G, L, below, host, load, shift_right, trap
from .tuples import is_listed, item, push_all, seal, size, slice_of

LOW = 0xFFFFFFFF


def high_product(a: int, b: int) -> int:
    """The top 64 bits, as if neither had a sign."""
    upper = shift_right(a, 32) * (b & LOW) + shift_right((a & LOW) * (b & LOW), 32)
    lower = (a & LOW) * shift_right(b, 32) + (upper & LOW)
    return shift_right(a, 32) * shift_right(b, 32) + shift_right(upper, 32) + shift_right(lower, 32)


def whole_power(number: int, times: int) -> int:
    if times < 0:
        trap()
    found = 1
    for _ in range(times):
        found *= number
    return found


def length_in_bits(number: int) -> int:
    count, rest = 0, -number if number < 0 else number
    while rest:
        count, rest = count + 1, shift_right(rest, 1)
    return count


def stack_top() -> int:
    return G.top


def empty_tuple() -> int:
    return L.EMPTY


def is_headed(word: int, head: int) -> bool:
    return below(word - TUPLE, TEXT - TUPLE) and size(word) == 4 and item(word, 0) == head


def word_is_parts(word: int) -> bool:
    return is_headed(word, PARTS)


def word_is_int(word: int) -> bool:
    return below(word + 2 * WHOLE, 4 * WHOLE)


def word_is_tuple(word: int) -> bool:
    return below(word - TUPLE, TEXT - TUPLE) and not is_headed(word, PARTS)


def word_is_true(word: int) -> bool:
    if word_is_int(word):
        return word != 0
    if not below(word - TUPLE, TEXT - TUPLE):
        trap()
    return has_parts(word) if word_is_parts(word) else word != L.EMPTY


def tuple_length(word: int) -> int:
    """It traps on anything that Python would not take for a tuple of the same items."""
    if not below(word - TUPLE, TEXT - TUPLE) or (size(word) == 4 and below(item(word, 0) - PATH, 2)):
        trap()
    return size(word)


def tuple_item(items: int, at: int) -> int:
    return item(items, checked_index(at, size(items)))


def word_item(word: int, at: int) -> int:
    return item(word, checked_index(at, tuple_length(word)))


def tuple_has(items: int, one: int) -> bool:
    return is_listed(one, items)


def word_has(word: int, one: int) -> bool:
    return offers(word, one) if word_is_parts(word) else tuple_length(word) > 0 and is_listed(one, word)


def tuple_index(items: int, one: int) -> int:
    at = 0
    while tuple_item(items, at) != one:
        at += 1
    return at


def tuple_slice(items: int, start: int, end: int) -> int:
    length = tuple_length(items)
    return slice_of(items, slice_end(start, length, 0), slice_end(end, length, length))


def tuple_plus(a: int, b: int) -> int:
    mark = G.top
    push_all(a)
    push_all(b)
    return seal(mark)


def parts_group(parts: int) -> int:
    return item(parts, 1)


def parts_least(parts: int) -> int:
    return item(parts, 2)


def parts_most(parts: int) -> int:
    return item(parts, 3)


def ask_hosted(question: int) -> int:
    """A tuple of a hosted function's number and its arguments."""
    if not G.remembered:
        G.remembered = dict_new()
    pair = dict_find(G.remembered, question)
    if pair:
        return load(pair + 8)
    G.question, G.reply = question, MISSING
    host()
    if G.reply == MISSING:
        trap()
    dict_add(G.remembered, question, G.reply)
    return G.reply


def index_given() -> None:
    """For the host, of the dict or set `G.a`."""
    dict_index(G.a)


def given(at: int) -> int:
    """The host has left the address of an entry's arguments in `G.a`."""
    return load(G.a + (at << 3))


def give(word: int) -> None:
    G.answer = word
