"""Measures the checker on single slips. Run as a script, it prints the table in docs/diagnostics.md."""

import sys
from itertools import chain, islice, zip_longest
from random import Random
from statistics import median
from typing import NamedTuple

from support.bundled import PLAYABLE
from support.checking import bundled_text, checked
from support.settings import soak_only
from support.slips import KINDS, sound_files

EACH = 75


class Result(NamedTuple):
    kind: str
    sort: str
    is_right: bool
    count: int
    account: str


def chosen(sounds, makers, how_many, seed):
    """The sorts of a kind take turns, until each runs out."""
    random, piles = Random(seed), []
    for maker in makers:
        slips = sorted({slip for sound in sounds.values() for slip in maker(sound)})
        piles.append([(maker.__name__, slip) for slip in random.sample(slips, len(slips))])
    return list(islice(filter(None, chain.from_iterable(zip_longest(*piles))), how_many))


def judged(kind, sort, slip, sound):
    """The changed file is checked, then each scenario that uses it, until one has something to say."""
    text = sound.text[: slip.start] + slip.new + sound.text[slip.end :]
    grown = len(slip.new) - (slip.end - slip.start)
    offsets = (at if at <= slip.start else max(slip.start, at + grown) for at in slip.right)
    right = {(f"{slip.file}.scn", text.count("\n", 0, at) + 1) for at in offsets} | {
        (path.replace("main.scn", f"{sound.scenario}.scn"), line) for path, line in slip.elsewhere
    }
    found = set()
    for name in dict.fromkeys([slip.file, *sound.users]):
        analysis = checked(text if name == slip.file else bundled_text(name), **{slip.file: text})
        for one in analysis.diagnostics:
            found.add(
                (
                    one.span.source.path.replace("main.scn", f"{name}.scn"),
                    one.span.line,
                    one.code,
                    one.message,
                )
            )
        if found:
            break
    line = text.count("\n", 0, slip.start) + 1
    account = f"{slip.file}:{line} {sound.text[slip.start : slip.end]!r} -> {slip.new!r}: {sorted(found)[:3]}"
    return Result(kind, sort, any(one[:2] in right for one in found), len(found), account)


def measure(scenarios, each, seed=1):
    sounds = sound_files(scenarios)
    for kind, makers in KINDS.items():
        for sort, slip in chosen(sounds, makers, each, seed):
            yield judged(kind, sort, slip, sounds[slip.file])


def assert_good(results, at_least):
    assert len(results) >= at_least
    misses = [result.account for result in results if not result.is_right]
    assert len(misses) <= len(results) * 0.05, misses
    assert median(result.count for result in results) == 1


def test_slips_in_the_core_examples():
    assert_good(list(measure(["mill_bridge", "pig", "tic_tac_toe"], 20)), 80)


@soak_only("takes minutes")
def test_slips_in_all_the_bundled_scenarios():
    assert_good(list(measure(PLAYABLE, EACH)), 500)


def row(name, results):
    right, silent = sum(one.is_right for one in results), sum(not one.count for one in results)
    cells = [len(results), f"{right} ({right / len(results):.0%})", len(results) - right - silent, silent]
    return f"| {name} | {' | '.join(map(str, cells))} | {median(one.count for one in results):g} |"


def publish(seed):
    results = list(measure(PLAYABLE, EACH, seed))
    print("| Kind | Slips | At the right line | Only elsewhere | Not reported | Median diagnostics |")
    print("|---|---|---|---|---|---|")
    for kind in KINDS:
        print(row(kind, [one for one in results if one.kind == kind]))
    print(row("All", results), end="\n\n")
    for sort in dict.fromkeys(one.sort for one in results):
        print(row(sort.replace("_", " "), [one for one in results if one.sort == sort]))
    for one in results:
        if not one.is_right:
            print(f"missed, {one.sort}: {one.account}")


if __name__ == "__main__":
    publish(seed=int(sys.argv[1]) if sys.argv[1:] else 4)
