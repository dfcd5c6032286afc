"""A position's variables, indexes and caches.

A large variable is cut into chunks, each a tuple, so that a position is quick to copy. A cache has a token in
the position, which stands for all that it rests on, and its results are kept apart under that token.
"""

from __future__ import annotations

from ..words import ITEMS, NONE
from .machine import G, L, below, load, store, store8, trap
from .tuples import end_of, is_in, item, replaced, size, with_member, without_member


def bounded(at: int, count: int) -> int:
    if not below(at, count):
        trap()
    return at


def at_most(word: int, most: int) -> int:
    return word if below(word, most) else most


def state_number(held: int, count: int) -> int:
    """A position holds it with its bits turned over, or else holds a token. Then this gives the count."""
    return at_most(held ^ -1, count)


def restate(address: int, change: int) -> None:
    store(address, load(address) - (change & load(address) >> 63))


def read(address: int, bits: int, at: int) -> int:
    return (
        item(load(address + (at >> bits << 3)), at & (1 << bits) - 1) if bits else load(address + (at << 3))
    )


def write(address: int, bits: int, at: int, word: int) -> None:
    if not bits:
        store(address + (at << 3), word)
    elif read(address, bits, at) != word:
        address += at >> bits << 3
        store(address, replaced(load(address), at & (1 << bits) - 1, word))


def key_of(word: int) -> int:
    """Its place in an index."""
    return word + 1 & -(word != NONE)


def refile(index: int, bits: int, one: int, old: int, new: int) -> None:
    write(index, bits, key_of(old), without_member(read(index, bits, key_of(old)), one))
    write(index, bits, key_of(new), with_member(read(index, bits, key_of(new)), one))


def push_holders(index: int, index_bits: int, field: int, bits: int, count: int, keys: int) -> None:
    """In any order."""
    top = G.top
    if count < size(keys):
        for one in range(count):
            store(top, one)
            top += is_in(read(field, bits, one), keys) << 3
    else:
        for key in range(keys + ITEMS, end_of(keys), 8):
            holders = read(index, index_bits, load(key) + 1)
            for at in range(holders + ITEMS, end_of(holders), 8):
                store(top, load(at))
                top += 8
    G.top = top


def new_token() -> int:
    G.token += 1
    return G.token


def renew(tokens: int) -> None:
    G.token += 1
    for at in range(tokens + ITEMS, end_of(tokens), 8):
        store(load(at), G.token)


def assign(number: int, at: int, word: int) -> None:
    """For the host, which brings a position up to date."""
    variable = item(L.VARIABLES, number)
    if item(variable, 2):
        refile(item(variable, 2), item(variable, 3), at, read(item(variable, 0), item(variable, 1), at), word)
    write(item(variable, 0), item(variable, 1), at, word)
    renew(item(variable, 4))


def fired(clause: int) -> None:
    store8(L.FIRED + clause, 1)
    G.has_fired = 1
