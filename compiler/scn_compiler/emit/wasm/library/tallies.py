"""Sums that are kept up to date. `lower/passes/tallying.py` says what they are made of.

A tally is no part of a position. It holds a snapshot of the last that it served, and finds what has changed
by comparing the two. Its nodes are its terms and the probes that they ask. A cell is one value of a variable
or of an index. An edge says that a node has read a cell or a probe, and is in a list of each.
"""

from __future__ import annotations

from ..words import ITEMS, MISSING, NONE
from . import machine
from .machine import call, clear, copy, load, load32, shift_right, store, store32, trap
from .numbers import sum_of
from .state import bounded, key_of
from .tuples import SPREAD, end_of, item, size

LEVELS = 8  # a node's is above those of the probes that it asks
KEPT = 8  # tallies of one sum, each for a key of its own
BUCKET_BYTES = 4
FREE_RESTARTS = 64  # beyond these, a sum is given up if a quarter of the calls start it afresh
# The items of a sum's description, and of one of its sources.
TERM, TERM_LEVEL, TERMS, SOURCES, HOME, HOME_SIZE, BUCKET_BITS, BUCKETS_AT, CELLS_AT, SIZE = range(10)
ADDRESS, CHUNK_BITS, LENGTH, SNAPSHOT_AT, FIRST_CELL, FIRST_HOLDERS = range(6)
# Offsets in a sum's home, which its tallies and their probes and edges follow.
USED, CALLS, RESTARTS, IS_GIVEN_UP, TALLIES = range(0, 40, 8)
HOME_START = TALLIES + 8 * KEPT
# In a tally, which its terms, snapshots, buckets and cells follow.
SUM, KEY, TOTAL, IS_BUSY, LAST_CALL, SPARE_EDGE, QUEUES = range(0, 56, 8)
TALLY_START = QUEUES + 8 * LEVELS
# In a node: four words, and then fields of 32 bits.
A, B, C, VALUE = range(0, 32, 8)
FUNCTION, LEVEL, READS, READERS, NEXT_IN_BUCKET, NEXT_IN_QUEUE, IS_QUEUED, _, NODE = range(32, 68, 4)
# In an edge, likewise.
READER, NEXT_READ, BACK, NEXT_READER, EDGE = range(0, 20, 4)


class G(machine.G):
    tally: int  # that is being brought up to date
    cells: int  # the first of its cells, each the head of a list of edges
    reader: int  # the node that is being worked out


def claim(description: int, length: int) -> int:
    home = item(description, HOME)
    start = HOME_START + load(home + USED)
    if start + length > item(description, HOME_SIZE):
        store(home + IS_GIVEN_UP, 1)
        trap()
    store(home + USED, load(home + USED) + length)
    return home + start


def add_edge(head: int) -> None:
    edge, first = load(G.tally + SPARE_EDGE), load32(head)
    if edge:
        store(G.tally + SPARE_EDGE, load32(edge + NEXT_READ))
    else:
        edge = claim(load(G.tally + SUM), EDGE)
    store32(edge + READER, G.reader)
    store32(edge + NEXT_READ, load32(G.reader + READS))
    store32(G.reader + READS, edge)
    store32(edge + BACK, head)
    store32(edge + NEXT_READER, first)
    store32(head, edge)
    if first:
        store32(first + BACK, edge + NEXT_READER)


def note_read(head: int) -> None:
    if not load32(head) or load32(load32(head) + READER) != G.reader:
        add_edge(head)


def drop_edges(node: int) -> None:
    edge = load32(node + READS)
    while edge:
        following, back, other = load32(edge + NEXT_READ), load32(edge + BACK), load32(edge + NEXT_READER)
        store32(back, other)
        if other:
            store32(other + BACK, back)
        store32(edge + NEXT_READ, load(G.tally + SPARE_EDGE))
        store(G.tally + SPARE_EDGE, edge)
        edge = following
    store32(node + READS, 0)
    store32(node + IS_QUEUED, 0)


def queue_node(node: int) -> None:
    if not load32(node + IS_QUEUED):
        queue = G.tally + QUEUES + (load32(node + LEVEL) << 3)
        store32(node + IS_QUEUED, 1)
        store32(node + NEXT_IN_QUEUE, load(queue))
        store(queue, node)


def queue_readers(head: int) -> None:
    edge = load32(head)
    while edge:
        queue_node(load32(edge + READER))
        edge = load32(edge + NEXT_READER)


def work_out(node: int) -> int:
    outer, G.reader = G.reader, node
    result = call(load32(node + FUNCTION), load(node + A), load(node + B), load(node + C))
    G.reader = outer
    store(node + VALUE, result)
    return result


def depend(first: int, count: int, at: int) -> int:
    note_read(G.cells + (first + bounded(at, count) << 2))
    return at


def depend_on_key(first: int, key: int) -> int:
    note_read(G.cells + (first + key_of(key) << 2))
    return key


def depend_on_keys(first: int, keys: int) -> int:
    for at in range(keys + ITEMS, end_of(keys), 8):
        depend_on_key(first, load(at))
    return keys


def probed(function: int, level: int, a: int, b: int, c: int) -> int:
    description = load(G.tally + SUM)
    mixed = shift_right((function + (b + c * SPREAD) * SPREAD) * SPREAD, 40) + a
    bucket = (
        G.tally + item(description, BUCKETS_AT) + ((mixed & (1 << item(description, BUCKET_BITS)) - 1) << 2)
    )
    node = load32(bucket)
    while node and (
        load(node + A) ^ a | load(node + B) ^ b | load(node + C) ^ c | load32(node + FUNCTION) ^ function
    ):
        node = load32(node + NEXT_IN_BUCKET)
    if not node:
        node = claim(description, NODE)
        fill_node(node, function, level, a, b, c)
        store32(node + NEXT_IN_BUCKET, load32(bucket))
        store32(bucket, node)
    note_read(node + READERS)
    return work_out(node) if load(node + VALUE) == MISSING else load(node + VALUE)


def fill_node(node: int, function: int, level: int, a: int, b: int, c: int) -> None:
    store32(node + FUNCTION, function)
    store32(node + LEVEL, level)
    store(node + A, a)
    store(node + B, b)
    store(node + C, c)
    store(node + VALUE, MISSING)


def restart(description: int, b: int, c: int) -> None:
    tally, sources, buckets = G.tally, item(description, SOURCES), G.tally + item(description, BUCKETS_AT)
    clear(tally + QUEUES, 8 * LEVELS)
    for bucket in range(
        buckets, tally + item(description, CELLS_AT) if load(tally + KEY) else 0, BUCKET_BYTES
    ):
        node = load32(bucket)
        while node:
            drop_edges(node)
            store(node + VALUE, MISSING)
            node = load32(node + NEXT_IN_BUCKET)
    for one in range(item(description, TERMS)):
        node = tally + TALLY_START + one * NODE
        drop_edges(node)
        fill_node(node, item(description, TERM), item(description, TERM_LEVEL), one, b, c)
        store(node + VALUE, 0)
        queue_node(node)
    store(tally + TOTAL, 0)
    for at in range(sources + ITEMS, end_of(sources), 8):
        copy(tally + item(load(at), SNAPSHOT_AT), item(load(at), ADDRESS), item(load(at), LENGTH))


def note_change(source: int, at: int, old: int, new: int) -> None:
    queue_readers(G.cells + (item(source, FIRST_CELL) + at << 2))
    if item(source, FIRST_HOLDERS):
        queue_readers(G.cells + (item(source, FIRST_HOLDERS) + key_of(old) << 2))
        queue_readers(G.cells + (item(source, FIRST_HOLDERS) + key_of(new) << 2))


def first_difference(old: int, new: int, at: int, length: int) -> int:
    """From that offset on, in bytes, or else the length. Most are the same, so it takes four at a time."""
    while at + 32 <= length and not (
        load(old + at) ^ load(new + at)
        | load(old + at + 8) ^ load(new + at + 8)
        | load(old + at + 16) ^ load(new + at + 16)
        | load(old + at + 24) ^ load(new + at + 24)
    ):
        at += 32
    while at < length and load(old + at) == load(new + at):
        at += 8
    return at


def note_changes(source: int, first: int, old: int, new: int, length: int, bits: int) -> None:
    """Between two rows of values, from that of this index. With `bits`, the rows hold chunks."""
    at = first_difference(old, new, 0, length)
    while at < length:
        before, now = load(old + at), load(new + at)
        if bits:
            note_changes(source, at >> 3 << bits, before + ITEMS, now + ITEMS, size(now) << 3, 0)
        else:
            note_change(source, first + (at >> 3), before, now)
        at = first_difference(old, new, at + 8, length)


def catch_up(source: int) -> None:
    snapshot, address, length = (
        G.tally + item(source, SNAPSHOT_AT),
        item(source, ADDRESS),
        item(source, LENGTH),
    )
    if first_difference(snapshot, address, 0, length) < length:
        note_changes(source, 0, snapshot, address, length, item(source, CHUNK_BITS))
        copy(snapshot, address, length)


def work_through(description: int) -> None:
    """From the lowest level up, so that no node reads a stale probe."""
    tally, level = G.tally, 0
    while level < LEVELS:
        node = load(tally + QUEUES + (level << 3))
        if not node:
            level += 1
            continue
        store(tally + QUEUES + (level << 3), load32(node + NEXT_IN_QUEUE))
        drop_edges(node)
        old = load(node + VALUE)
        if level == item(description, TERM_LEVEL):
            store(tally + TOTAL, sum_of(load(tally + TOTAL) - old, work_out(node)))
        elif not load32(node + READERS):
            store(node + VALUE, MISSING)
        elif work_out(node) != old:
            queue_readers(node + READERS)


def tally_for(description: int, key: int) -> int:
    """The one that has the key, or else a new one, or else that which has waited longest."""
    home, oldest = item(description, HOME), 0
    for at in range(home + TALLIES, home + HOME_START, 8):
        if not load(at):
            store(at, claim(description, item(description, SIZE)))
            store(load(at) + SUM, description)
            return load(at)
        if load(load(at) + KEY) == key:
            return load(at)
        if not oldest or load(load(at) + LAST_CALL) < load(oldest + LAST_CALL):
            oldest = load(at)
    return oldest


def tallied(description: int, key: int, b: int, c: int) -> int:
    """None once it has been given up."""
    home, sources = item(description, HOME), item(description, SOURCES)
    if load(home + IS_GIVEN_UP) or load(home + RESTARTS) > FREE_RESTARTS + (load(home + CALLS) >> 2):
        return NONE
    outer, outer_cells, tally = G.tally, G.cells, tally_for(description, key)
    G.tally, G.cells = tally, tally + item(description, CELLS_AT)
    store(home + CALLS, load(home + CALLS) + 1)
    store(tally + LAST_CALL, load(home + CALLS))
    if load(tally + KEY) != key or load(tally + IS_BUSY):  # a trap leaves it busy
        store(home + RESTARTS, load(home + RESTARTS) + 1)
        restart(description, b, c)
    store(tally + KEY, key)
    store(tally + IS_BUSY, 1)
    queue_readers(G.cells)
    for at in range(sources + ITEMS, end_of(sources), 8):
        catch_up(load(at))
    work_through(description)
    store(tally + IS_BUSY, 0)
    G.tally, G.cells = outer, outer_cells
    return load(tally + TOTAL)
