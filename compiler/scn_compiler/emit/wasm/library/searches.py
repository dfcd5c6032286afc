"""Searches and sight, step for step as in the runtime's `Paths`, `Walker` and `Board`.

A search's terms lie on the stack. Each rule among them is a function's number, or 0.
"""

from __future__ import annotations

from ..words import ITEMS, NONE, PATH, Service
from .geometry import grid_of, length_between, steps_on_grid
from .machine import G, L, below, call, load, shift_right, store, trap
from .numbers import add, denominator, is_less, multiply, numerator, ratio, rounded_down, times
from .tuples import SPREAD, as_instances, ask_of, end_of, first, is_in, item, push, push_all, rest, seal, size

# The offset of each term. The last four are the search's own.
(
    NAMES, COST, BLOCKED, STOP, WALL, ALONG, WITHIN, WIDTH, FREE_STEPS, MEASURED, GRAZING, DENOMINATOR,
    BLOCKED_BY_STEP, STOP_BY_STEP, COST_KEY, VIA, ROOM, STAMP, HEAP_END, SPENT, TERMS_SIZE,
) = range(0, 168, 8)  # fmt: skip
UNSEEN = (1 << 30) - 1
UNLIMITED = UNSEEN - 1
MOST_NESTED = 8
FORBIDDEN = -(1 << 31)  # a step's cost, where it is remembered


def rule(terms: int, which: int, here: int, to: int) -> int:
    return call(load(terms + which), load(terms + NAMES), here, to)


# A search's room has three words for each sector, and then a heap.


def begin(terms: int) -> None:
    if G.depth == MOST_NESTED:
        trap()
    store(terms + ROOM, L.SEARCHES + G.depth * L.SEARCH_SIZE)
    G.depth += 1
    G.stamp += 1
    store(terms + STAMP, G.stamp << 32)
    store(terms + HEAP_END, heap_of(terms))


def marks(terms: int, sector: int) -> int:
    return load(terms + ROOM) + sector * 24


def heap_of(terms: int) -> int:
    return marks(terms, L.SECTORS)


def best(terms: int, sector: int) -> int:
    """Kept with the search's stamp, so that nothing has to be wiped. It is -1 if the sector is blocked."""
    kept = load(marks(terms, sector)) - load(terms + STAMP)
    return kept - 1 if below(kept, 1 << 32) else UNSEEN


def set_best(terms: int, sector: int, total: int) -> None:
    store(marks(terms, sector), load(terms + STAMP) + total + 1)


def is_before(key: int, tie: int, entry: int) -> bool:
    return tie < load(entry + 8) if key == load(entry) else is_less(key, load(entry))


def enqueue(terms: int, key: int, tie: int) -> None:
    start, at = heap_of(terms), load(terms + HEAP_END)
    store(terms + HEAP_END, at + 16)
    while at > start:
        parent = start + (at - start - 16 >> 5 << 4)
        if not is_before(key, tie, parent):
            break
        store(at, load(parent))
        store(at + 8, load(parent + 8))
        at = parent
    store(at, key)
    store(at + 8, tie)


def dequeue(terms: int) -> int:
    """The tie of the least entry, whose key the caller has read."""
    start, end = heap_of(terms), load(terms + HEAP_END) - 16
    store(terms + HEAP_END, end)
    found, key, tie, at = load(start + 8), load(end), load(end + 8), start
    while at + at - start + 16 < end:
        child = at + at - start + 16
        if child + 16 < end and is_before(load(child + 16), load(child + 24), child):
            child += 16
        if is_before(key, tie, child):
            break
        store(at, load(child))
        store(at + 8, load(child + 8))
        at = child
    store(at, key)
    store(at + 8, tie)
    return found


def is_queued(terms: int) -> bool:
    return load(terms + HEAP_END) > heap_of(terms)


def has_cost(terms: int) -> int:
    return load(terms + COST) | load(terms + MEASURED) | load(terms + WALL) | load(terms + BLOCKED_BY_STEP)


def unit_of(terms: int) -> int:
    return load(terms + DENOMINATOR) if load(terms + DENOMINATOR) > 1 else 1


def is_walled(terms: int, here: int, to: int) -> bool:
    if rule(terms, WALL, here, to):
        return True
    flanks = ask_of(Service.BOARD, L.FLANKS, here, to) if L.HAS_DIAGONALS else L.EMPTY
    for at in range(flanks + ITEMS, end_of(flanks), 8):
        if rule(terms, WALL, here, load(at)) or rule(terms, WALL, load(at), to):
            return True
    return False


def fresh_cost(terms: int, here: int, to: int) -> int:
    if load(terms + BLOCKED_BY_STEP) and rule(terms, BLOCKED, here, to):
        return NONE
    if load(terms + WALL) and is_walled(terms, here, to):
        return NONE
    if not load(terms + COST):
        return length_between(here, to) if load(terms + MEASURED) else 1
    cost = rule(terms, COST, here, to)
    if cost == NONE or unit_of(terms) == 1:
        return cost
    return times(numerator(cost), unit_of(terms) // denominator(cost))


def cost_of(terms: int, here: int, to: int, step: int) -> int:
    """`step` is its place among those from here, in bytes. Keys share a table, each with its own start."""
    key = load(terms + COST_KEY)
    if not key:
        return fresh_cost(terms, here, to)
    place = L.COSTS + ((shift_right(key * SPREAD, 36) + item(L.FIRST_STEP, here) << 3) + step & L.COSTS_MASK)
    if load(place) >> 32 == key & 0xFFFFFFFF:
        cost = load(place) << 32 >> 32
        return NONE if cost == FORBIDDEN else cost
    cost = fresh_cost(terms, here, to)
    if cost == NONE or below(cost, 1 << 31):
        store(place, key << 32 | (FORBIDDEN if cost == NONE else cost) & 0xFFFFFFFF)
    return cost


def has_blocker(terms: int) -> bool:
    return load(terms + BLOCKED) != 0 and not load(terms + BLOCKED_BY_STEP)


def is_obstacle(terms: int, sector: int) -> int:
    """Asks about each sector once."""
    place = marks(terms, sector) + 16
    if load(place) & -2 != load(terms + STAMP):
        store(place, load(terms + STAMP) | rule(terms, BLOCKED, sector, sector))
    return load(place) & 1


def is_blocked(terms: int, sector: int) -> int:
    if load(terms + WIDTH) <= 0:
        return is_obstacle(terms, sector)
    margin = ask_of(Service.BOARD, L.MARGIN, sector, load(terms + WIDTH))
    for at in range(margin + ITEMS, end_of(margin), 8):
        if is_obstacle(terms, load(at)) and grid_of(load(at)) == grid_of(sector):
            return True
    return False


def limit_of(terms: int) -> int:
    within = load(terms + WITHIN)
    return UNLIMITED if within == NONE else rounded_down(multiply(within, unit_of(terms)))


def flood(terms: int, starts: int) -> None:
    """Pushes the sectors that it reaches."""
    wave, limit, is_first = G.top, limit_of(terms), True
    for at in range(starts + ITEMS, end_of(starts), 8):
        set_best(terms, load(at), 0)
    push_all(starts)
    while wave < G.top and limit > 0:
        end = G.top
        for at in range(wave, end, 8):
            here = load(at)
            if load(terms + STOP) and not is_first and rule(terms, STOP, here, here):
                continue
            near = item(L.NEIGHBORS, here)
            for step in range(0, size(near) << 3, 8):
                to = load(near + step + ITEMS)
                if best(terms, to) != UNSEEN:
                    continue
                if not (has_blocker(terms) and is_blocked(terms, to)):
                    if has_cost(terms) and cost_of(terms, here, to, step) == NONE:
                        continue
                    push(to)
                set_best(terms, to, 0)
        wave, limit, is_first = end, limit - 1, False


def leave(terms: int, here: int, floor: int, beyond: int) -> None:
    """Tries each step from a sector. Those that cost the least join the next wave, on the stack."""
    near = item(L.NEIGHBORS, here)
    for step in range(0, size(near) << 3, 8):
        to = load(near + step + ITEMS)
        known = best(terms, to)
        if known <= floor:
            continue
        if has_blocker(terms) and known == UNSEEN:
            known = -1 if is_blocked(terms, to) else beyond
            set_best(terms, to, known)
            if known < 0:
                continue
        cost = cost_of(terms, here, to, step)
        if cost == NONE:
            continue
        total = load(terms + SPENT) + cost
        if load(terms + STOP_BY_STEP) and floor <= total and total < beyond and rule(terms, STOP, here, to):
            enqueue(terms, UNSEEN, to)
            continue
        if total == floor:
            push(to)
        elif total >= known or total >= beyond:
            continue
        elif total < floor:
            trap()
        else:
            G.token += 1
            enqueue(terms, total, (G.token & (1 << 38) - 1) << 24 | to)
        set_best(terms, to, total)
        store(marks(terms, to) + 8, here)


def is_due(terms: int) -> bool:
    """The sectors in which a path must end are kept at the back of the heap."""
    return is_queued(terms) and load(heap_of(terms)) != UNSEEN


def spread(terms: int, starts: int, goals: int) -> int:
    """Pushes the sectors that it reaches, and gives the goal that it comes to, or none."""
    limit, wave, spent = limit_of(terms), G.top, 0
    beyond = 1 if limit < 0 else UNLIMITED if limit >= UNLIMITED else limit + 1
    for at in range(starts + ITEMS, end_of(starts), 8):
        set_best(terms, load(at), 0)
        store(marks(terms, load(at)) + 8, -1)
    push_all(starts)
    while wave < G.top or is_due(terms):
        if wave == G.top:
            spent = load(heap_of(terms))
        while is_queued(terms) and load(heap_of(terms)) == spent:
            here = dequeue(terms) & (1 << 24) - 1
            if best(terms, here) == spent:
                push(here)
        end, floor = G.top, spent + (not load(terms + FREE_STEPS))
        store(terms + SPENT, spent)
        for at in range(wave, end if goals != L.EMPTY else 0, 8):
            if is_in(load(at), goals):
                return load(at)
        if floor >= beyond:
            break
        for at in range(wave, end, 8):
            here = load(at)
            may_stop = (
                load(terms + STOP) and not load(terms + STOP_BY_STEP) and load(marks(terms, here) + 8) >= 0
            )
            if not (may_stop and rule(terms, STOP, here, here)):
                leave(terms, here, floor, beyond)
        wave, spent = end, floor
    for at in range(heap_of(terms), load(terms + HEAP_END), 16):
        if load(at) == UNSEEN:
            push(load(at + 8))
    return NONE


def way_to(terms: int, sector: int, before: int) -> int:
    mark = G.top
    push(sector)
    while before >= 0:
        push(before)
        before = load(marks(terms, before) + 8)
    for at in range(0, G.top - mark >> 4 << 3, 8):
        one = load(mark + at)
        store(mark + at, load(G.top - at - 8))
        store(G.top - at - 8, one)
    return seal(mark)


def walk(terms: int, starts: int, goals: int) -> int:
    """Pushes the sectors that it arrives at, and gives the way to the first goal, or none."""
    if load(terms + VIA) != L.EMPTY or L.SECTORS >= (1 << 20) - 1:
        trap()  # only people name waypoints
    limit = (
        load(terms + WITHIN)
        if load(terms + DENOMINATOR) == 0 and load(terms + WITHIN) != NONE
        else limit_of(terms)
    )
    limit = 0 if is_less(limit, 0) else limit
    for at in range(starts + ITEMS, end_of(starts), 8):
        enqueue(terms, 0, load(at) << 21)
    while is_queued(terms):
        spent = load(heap_of(terms))
        tie = dequeue(terms)  # the steps, the sector, whether it has halted, and the sector before, from 1
        here, before = tie >> 21 & (1 << 20) - 1, (tie & (1 << 20) - 1) - 1
        if best(terms, here) != UNSEEN:
            continue
        push(here)
        if is_in(here, goals):
            store(terms + SPENT, spent)
            return way_to(terms, here, before)
        if not tie & 1 << 20:
            set_best(terms, here, 0)
            store(marks(terms, here) + 8, before)
            walk_on(terms, here, spent, (tie >> 41) + 1, limit)
    return NONE


def walk_on(terms: int, here: int, spent: int, steps: int, limit: int) -> None:
    near = item(L.NEIGHBORS, here)
    for step in range(0, size(near) << 3, 8):
        to = load(near + step + ITEMS)
        if best(terms, to) != UNSEEN or (has_blocker(terms) and is_blocked(terms, to)):
            continue
        cost = cost_of(terms, here, to, step)
        if cost == NONE:
            continue
        if numerator(cost) < (not load(terms + FREE_STEPS)):
            trap()
        total = add(spent, cost)
        if not is_less(limit, total):
            halts = load(terms + STOP) and rule(terms, STOP, here, to)
            enqueue(terms, total, steps << 41 | to << 21 | halts << 20 | here + 1)


def probe(terms: int, starts: int, goals: int) -> bool:
    origin, target, least = item(starts, 0), NONE, -NONE
    for at in range(starts + ITEMS, end_of(starts), 8):
        if is_in(load(at), goals):
            return True
        set_best(terms, load(at), 0)
        enqueue(terms, -1, load(at))
    for at in range(goals + ITEMS, end_of(goals) if grid_of(origin) else 0, 8):
        if grid_of(load(at)) == grid_of(origin) and steps_on_grid(origin, load(at)) < least:
            target, least = load(at), steps_on_grid(origin, load(at))
    while is_queued(terms):
        rank = load(heap_of(terms))
        here = dequeue(terms)
        if load(terms + STOP) and rank >= 0 and rule(terms, STOP, here, here):
            continue
        near = item(L.NEIGHBORS, here)
        for step in range(0, size(near) << 3, 8):
            to = load(near + step + ITEMS)
            if best(terms, to) != UNSEEN:
                continue
            if has_blocker(terms) and is_blocked(terms, to):
                set_best(terms, to, 0)
            elif not has_cost(terms) or cost_of(terms, here, to, step) != NONE:
                if is_in(to, goals):
                    return True
                set_best(terms, to, 0)
                is_near = target != NONE and grid_of(to) == grid_of(target)
                enqueue(
                    terms, steps_on_grid(to, target) if is_near else 0 if target == NONE else UNLIMITED, to
                )
    return False


def done(terms: int, result: int) -> int:
    G.depth -= 1
    G.top = terms + TERMS_SIZE
    return result


def reachable(starts: int, terms: int) -> int:
    begin(terms)
    mark, is_bounded = G.top, load(terms + WITHIN) != NONE
    if is_bounded and load(terms + DENOMINATOR) != 0 and load(terms + COST) | load(terms + MEASURED):
        spread(terms, starts, L.EMPTY)
    elif load(terms + STOP_BY_STEP) or (is_bounded and load(terms + DENOMINATOR) == 0):
        walk(terms, starts, L.EMPTY)
    else:
        flood(terms, starts)
    return done(terms, as_instances(mark))


def cheapest_route(starts: int, goals: int, terms: int) -> int:
    begin(terms)
    way = done(terms, NONE if goals == L.EMPTY else walk(terms, starts, goals))
    if way == NONE:
        return NONE
    mark = G.top
    push(PATH)
    push(way)
    push(NONE if load(terms + MEASURED) else multiply(load(terms + SPENT), ratio(1, unit_of(terms))))
    push(load(terms + SPENT) if load(terms + MEASURED) else NONE)
    return seal(mark)


def path_cost(starts: int, goals: int, terms: int) -> int:
    if load(terms + DENOMINATOR) == 0 or load(terms + STOP_BY_STEP):
        route = cheapest_route(starts, goals, terms)
        return NONE if route == NONE else item(route, 2 + load(terms + MEASURED))
    begin(terms)
    goal = done(terms, NONE if goals == L.EMPTY else spread(terms, starts, goals))
    return NONE if goal == NONE else ratio(load(terms + SPENT), unit_of(terms))


def cheapest_path(starts: int, goals: int, terms: int) -> int:
    if load(terms + DENOMINATOR) != NONE or load(terms + STOP_BY_STEP):
        route = cheapest_route(starts, goals, terms)
        return L.EMPTY if route == NONE else item(route, 1)
    begin(terms)
    goal = NONE if goals == L.EMPTY else spread(terms, starts, goals)
    return done(terms, L.EMPTY if goal == NONE else way_to(terms, goal, load(marks(terms, goal) + 8)))


def can_trace(starts: int, goals: int, terms: int) -> int:
    if load(terms + WITHIN) != NONE or load(terms + STOP_BY_STEP):
        return path_cost(starts, goals, terms) != NONE
    begin(terms)
    return done(terms, starts != L.EMPTY and goals != L.EMPTY and probe(terms, starts, goals))


def straight_path(start: int, end: int) -> int:
    mark = G.top
    push(PATH)
    push(start)
    push(end)
    push(seal(mark + 8))
    push(0)
    push(0)
    return seal(mark)


def path_start(path: int) -> int:
    return first(item(path, 1))


def path_end(path: int) -> int:
    return load(end_of(item(path, 1)) - 8)


def path_steps(path: int) -> int:
    return rest(item(path, 1))


def path_price(path: int) -> int:
    return item(path, 2)


def path_length(path: int) -> int:
    return item(path, 3)


def bars(terms: int, which: int, a: int, b: int) -> int:
    return a != NONE and b != NONE and (rule(terms, which, a, b) or rule(terms, which, b, a))


def is_clear(line: int, spared: int, terms: int) -> bool:
    for at in range(line + ITEMS + 8, end_of(line) - (spared << 3) if load(terms + BLOCKED) else 0, 8):
        if load(at) != NONE and rule(terms, BLOCKED, load(at), load(at)):
            return False
    for at in range(line + ITEMS + 8, end_of(line) if load(terms + WALL) else 0, 8):
        if bars(terms, WALL, load(at - 8), load(at)):
            return False
    return True


def in_sight(sight: int, spared: int, terms: int) -> bool:
    """`sight` is the lines and the sides that they run along. The last `spared` of a line never block."""
    lines, sides = item(sight, 0), item(sight, 1)
    for at in range(sides + ITEMS, end_of(sides) if load(terms + ALONG) else 0, 8):
        if bars(terms, ALONG, item(load(at), 0), item(load(at), 1)):
            return False
    for at in range(lines + ITEMS, end_of(lines), 8):
        if is_clear(load(at), spared, terms) != load(terms + GRAZING):
            return not load(terms + GRAZING)
    return lines != L.EMPTY and load(terms + GRAZING) != 0
