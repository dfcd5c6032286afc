"""Functions whose results are kept. Each is a quick look in a table, and then the function itself."""

from __future__ import annotations

from collections.abc import Callable
from math import prod

from ...ir import nodes as ir
from ...ir.subjects import Cache
from ...program import symbols as s
from ...program.types import Type
from . import words
from .expressions import Expressions, get, put, word_at
from .library.tuples import SPREAD
from .linking import Linker
from .memory import ADDRESSES, States, values_of
from .subset import Body, as_truth, const, either, joined

Afresh = Callable[[Body, list[str]], str]  # works the result out, from these arguments
_WORK = f"(i64.load (i32.const {ADDRESSES['G.work']}))"
_MISSING = const(words.MISSING)
_FEWEST_KEPT, _MOST_KEPT = 6, 15  # results of one function, in bits
_MOST_PASSING = 12  # likewise, if they last only until a variable changes
_MOST_PACKED = 1 << 22  # ways to give the arguments that share a word with the token
_USUAL_VALUES = 64  # of a parameter that is no instance


def _digit(body: Body, word: str, type: Type) -> str:
    """From 0 to the count of the type's values, which stands for none."""
    return body.call("at_most", word, const(values_of(type)))


def _state_digit(body: Body, word: str, type: Type) -> str:
    """A wrong guess may put none where it cannot be, and must then make a number that is no state's."""
    return _digit(body, word, type) if type.shape else word


def _state(states: States) -> str:
    return f"(i64.load (i32.const {states.address}))"


def restating(e: Expressions, variable: s.Variable, index: str, new: str) -> str:
    """Before a write, brings up to date the number of each state that the variable is part of."""
    code = ""
    for states in e.memory.states.values():
        if weights := states.weights.get(variable):
            old, now = (_state_digit(e.body, one, variable.type) for one in (e.read(variable, index), new))
            weight = e.call("item", e.constant(weights), index)
            code += e.call("restate", const(states.address), f"(i64.mul (i64.sub {now} {old}) {weight})")
    return code


def _table_of(linker: Linker, function: ir.Function, cache: Cache) -> tuple[States, int, int]:
    states = linker.memory.states[cache.reads]
    if function not in linker.tables:
        linker.tables[function] = linker.memory.blank(8 * (states.size + 1) * (1 + function.is_metered))
    return states, linker.tables[function], linker.tables[function] + 8 * (states.size + 1)


def tabulated_call(e: Expressions, function: ir.Function, cache: Cache) -> str:
    """Each state of its variables has a place of its own, for the result and for the work."""
    states, results, costs = _table_of(e.linker, function, cache)
    entry, found = e.body.local(), e.body.local()
    at = f"(local.tee {entry} {e.call('state_number', _state(states), const(states.size))})"
    recall = e.call("spend", f"(i64.load {word_at(costs, get(entry))})") if function.is_metered else ""
    return either(
        as_truth(f"(local.tee {found} (i64.load {word_at(results, at)}))"),
        f"{recall}(i64.xor {get(found)} {_MISSING})",
        f"(call {e.linker.name(function)})",
    )


def _tabulating(linker: Linker, function: ir.Function, cache: Cache, afresh: Afresh) -> str:
    states, results, costs = _table_of(linker, function, cache)
    body = Body(linker.library)
    e, state = Expressions(linker, body), const(0)
    for variable, weights in states.weights.items():
        for at, weight in enumerate(weights):
            digit = _state_digit(body, e.read(variable, const(at)), variable.type)
            state = f"(i64.add {state} (i64.mul {digit} {const(weight)}))"
    entry, result, before = (body.local() for _ in range(3))
    kept, cost = word_at(results, get(entry)), word_at(costs, get(entry))
    code = put(entry, body.call("bounded", state, const(states.size)))
    code += f"(i64.store (i32.const {states.address}) (i64.xor {get(entry)} (i64.const -1)))"
    fresh = put(before, _WORK) + put(result, afresh(body, []))
    fresh += f"(i64.store {kept} (i64.xor {get(result)} {_MISSING}))"
    fresh += f"(i64.store {cost} (i64.sub {_WORK} {get(before)}))" * function.is_metered
    recall = body.call("spend", f"(i64.load {cost})") * function.is_metered
    recall += f"(i64.xor (i64.load {kept}) {_MISSING})"
    code += either(as_truth(f"(i64.load {kept})"), recall, fresh + get(result))
    return body.function(linker.name(function), code)


def _recalling(linker: Linker, function: ir.Function, cache: Cache, afresh: Afresh) -> str:
    """Each result has one place in a table, with its token and its arguments, until another takes it."""
    name, body, types = linker.name(function), Body(linker.library), [one.type for one in function.parameters]
    arguments = [get(body.parameter()) for _ in types]
    packed, ways, apart = const(0), 1, list[int]()
    for at, type in enumerate(types):
        if 1 < (base := values_of(type) + 1) <= _MOST_PACKED // ways:
            digit = _digit(body, arguments[at], type)
            packed, ways = f"(i64.add (i64.mul {packed} {const(base)}) {digit})", ways * base
        else:
            apart.append(at)
    room = prod(values_of(type) or _USUAL_VALUES for type in types)
    is_for_good = linker.memory.token(cache) is None
    bits = (ways if is_for_good and not apart else 4 * room).bit_length()
    bits = min(max(bits, _FEWEST_KEPT), _MOST_KEPT if is_for_good else _MOST_PASSING)
    key, entry = body.local(), body.local()
    token = Expressions(linker, body).token(cache)
    code = put(key, f"(i64.add (i64.mul {token} {const(ways | 1)}) {packed})")
    if apart or ways > 1 << bits:
        place = get(key)
        for at in apart:
            place = f"(i64.add (i64.mul {place} {const(SPREAD)}) {arguments[at]})"
        place = f"(i64.shr_u (i64.mul {place} {const(SPREAD)}) {const(64 - bits)})"
    else:
        place = f"(i64.and {get(key)} {const((1 << bits) - 1)})"
    width = 8 * (len(apart) + 2 + function.is_metered)
    table = linker.memory.blank(width << bits)
    code += put(entry, f"(i64.mul {place} {const(width)})")

    def slots(entry: str) -> list[str]:
        return [f"offset={table + 8 * at} (i32.wrap_i64 {entry})" for at in range(len(apart) + 3)]

    *keys, kept, cost = slots(get(entry))
    wanted = [get(key), *(arguments[at] for at in apart)]
    is_kept = joined([f"(i64.eq (i64.load {a}) {b})" for a, b in zip(keys, wanted, strict=True)], True)
    recall = body.call("spend", f"(i64.load {cost})") * function.is_metered + f"(i64.load {kept})"
    code += either(
        is_kept, recall, f"(return_call {name}_afresh {' '.join(arguments)} {get(key)} {get(entry)})"
    )

    slow = Body(linker.library)
    *arguments, key, entry = (get(slow.parameter()) for _ in range(len(types) + 2))
    result, before = slow.local(), slow.local()
    *keys, kept, cost = slots(entry)
    fresh = put(before, _WORK) * function.is_metered + put(result, afresh(slow, arguments))
    for slot, word in zip([*keys, kept], [key, *(arguments[at] for at in apart), get(result)], strict=True):
        fresh += f"(i64.store {slot} {word})"
    fresh += f"(i64.store {cost} (i64.sub {_WORK} {get(before)}))" * function.is_metered
    return f"{body.function(name, code)}\n{slow.function(f'{name}_afresh', fresh + get(result))}"


def with_cache(linker: Linker, function: ir.Function, cache: Cache, afresh: Afresh) -> str:
    return (_tabulating if cache.is_tabulated else _recalling)(linker, function, cache, afresh)
