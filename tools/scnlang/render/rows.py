"""Places linked sectors in rows, from the start at the bottom to the goal at the top."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from statistics import fmean

Graph = Mapping[int, Iterable[int]]

_SWEEPS = 12
# Comparing every pair of links is too slow beyond this many, and such a map needs `x` and `y` anyway.
_MOST_LINKS = 600


def steps_from(graph: Graph, starts: Iterable[int]) -> dict[int, int]:
    steps = dict.fromkeys(starts, 0)
    queue = list(steps)
    for here in queue:
        for to in graph[here]:
            if to not in steps:
                steps[to] = steps[here] + 1
                queue.append(to)
    return steps


def islands(graph: Graph) -> list[list[int]]:
    found, seen = [], set[int]()
    for s in graph:
        if s not in seen:
            found.append(sorted(steps_from(graph, [s])))
            seen.update(found[-1])
    return found


def depths(graph: Graph, island: list[int], starts: list[int], goals: list[int]) -> dict[int, int]:
    """Goals at the end of the way share the top row. Those that the way runs past stay where they are."""
    depth = steps_from(graph, starts or island[:1])
    last = [g for g in goals if depth[g] and all(depth[n] <= depth[g] for n in graph[g])]
    top = max((depth[s] + 1 for s in island if s not in last), default=0)
    return depth | {goal: top for goal in last if depth[goal] >= top - 1}


def arrange(graph: Graph, depth: Mapping[int, int]) -> dict[int, tuple[float, int]]:
    """Each sector's column, in widths of one sector, and its row, counted from the top."""
    levels = sorted(set(depth.values()), reverse=True)
    row_of = {s: levels.index(level) for s, level in depth.items()}
    rows = [sorted(s for s in depth if row_of[s] == row) for row in range(len(levels))]
    links = [(a, b) for a in depth for b in graph[a] if a < b]
    if len(links) <= _MOST_LINKS:
        rows = _untangled(graph, rows, row_of, links)
    column = _centred(rows)
    for sweep in range(_SWEEPS):
        for row in rows if sweep % 2 else rows[::-1]:
            wanted = [
                fmean([column[n] for n in graph[s] if row_of[n] != row_of[s]] or [column[s]]) for s in row
            ]
            column.update(zip(row, _spaced(wanted), strict=True))
    widest = max(rows, key=len)
    low, high = column[widest[0]], column[widest[0]] + len(widest) - 1
    for row in rows:
        # No row may make the map wider than the widest must.
        for place, s in enumerate(row):
            bounded = min(max(column[s], low + place), high - (len(row) - 1 - place))
            column[s] = max(
                round((bounded - low) * 2) / 2 + low, column[row[place - 1]] + 1 if place else low
            )
    return {s: (column[s] - low, row_of[s]) for s in depth}


def _centred(rows: list[list[int]]) -> dict[int, float]:
    return {s: place - (len(row) - 1) / 2 for row in rows for place, s in enumerate(row)}


def _untangled(
    graph: Graph, rows: list[list[int]], row_of: dict[int, int], links: list[tuple[int, int]]
) -> list[list[int]]:
    """The order of declaration is kept unless another has fewer crossings."""
    best, fewest = [list(row) for row in rows], _tangle(rows, row_of, links)
    for sweep in range(_SWEEPS):
        if not fewest:
            break
        way = 1 if sweep % 2 else -1
        column = _centred(rows)
        for number in range(len(rows))[::way]:
            pull = {
                s: fmean(
                    [column[n] for n in graph[s] if (number - row_of[n]) * way >= (sweep < 4)] or [column[s]]
                )
                for s in rows[number]
            }
            rows[number].sort(key=pull.__getitem__)
            column |= _centred([rows[number]])
        if (tangle := _tangle(rows, row_of, links)) < fewest:
            best, fewest = [list(row) for row in rows], tangle
    return best


def _tangle(rows: list[list[int]], row_of: dict[int, int], links: list[tuple[int, int]]) -> float:
    """Crossings, and sectors that a link within a row must pass."""
    column, tangle = _centred(rows), 0.0
    bands: dict[tuple[int, int], list[tuple[float, float]]] = {}
    for link in links:
        a, b = sorted(link, key=row_of.__getitem__)
        if row_of[a] == row_of[b]:
            tangle += 2 * (abs(column[a] - column[b]) - 1)
        else:
            bands.setdefault((row_of[a], row_of[b]), []).append((column[a], column[b]))
    return tangle + sum(a < c and b > d for band in bands.values() for a, b in band for c, d in band)


def _spaced(wanted: list[float]) -> list[float]:
    """The nearest columns that keep their order and are at least 1 apart."""
    runs: list[list[float]] = []
    for place, column in enumerate(wanted):
        runs.append([column - place])
        while len(runs) > 1 and fmean(runs[-2]) > fmean(runs[-1]):
            runs[-2:] = [runs[-2] + runs[-1]]
    return [start + place for place, start in enumerate(fmean(run) for run in runs for _ in run)]
