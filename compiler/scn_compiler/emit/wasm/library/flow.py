"""The runtime's `Flow`, for one viewer: all that a guess needs of it. `G.viewer` is 0 unless one is followed.

A label is the set of the hidden cells that a value rests on, or none if no revealing can make it known.
The scopes lie from `L.LABELS`, as pairs of a name and a label. Each but the first starts with its CALLER.
Between moves all of it is one tuple, `P.flow`.
"""

from __future__ import annotations

from enum import IntEnum, auto

from scn_runtime.audiences import REFEREE
from scn_runtime.standing import INDEX, INDEX_BITS, PICK

from ..words import ITEMS, NONE, Service, Step
from . import machine
from .backs import Spec, audience_of, down_pieces, is_down, is_seen, look_of, of_kind, table_of_backs
from .cells import TEXTS, Asking, L, Row, cell_of, cell_value, frozen, of_variable, value_at
from .machine import P, copy, load, store, trap
from .numbers import by_rank
from .tuples import (
    appended,
    ask_of,
    difference,
    end_of,
    is_in,
    is_listed,
    item,
    push,
    push_all,
    push_between,
    replaced,
    rest,
    seal,
    single,
    size,
    union,
    with_member,
    without_member,
)

CALLER = -1
REVEALING, OVERWRITING, DOUBTING = range(3)  # ways to change every label


class G(machine.G):
    context: int
    occasion: int  # or 0
    answer_label: int
    result_label: int
    passed: int  # the labels of a call's arguments
    queued: int  # those of the events that wait
    derived: int  # that of each variable
    shown: int  # cells, by `reveal`
    unseen: int  # cells, by their `seen by` when it was last asked
    labels: int  # the end of the scopes
    noticed: int  # the label of what a probe has read
    is_revealing: int
    written: int  # the cell that is being assigned
    overwritten: int  # its old value
    asked_actors: int  # those who see the steps of the site that was last opened
    is_outsider: int  # the viewer knows of them, and does not see them
    knows_options: int
    has_heard: int  # in this move, that a step begins in secret
    faces: int  # the pieces that it has shown
    glances: int  # unless 0: a `Glance` for each time that the viewer heard


class Packed(IntEnum):
    VIEWER = 0
    CONTEXT = auto()
    OCCASION = auto()
    ANSWER = auto()
    PASSED = auto()
    QUEUED = auto()
    DERIVED = auto()
    SHOWN = auto()
    UNSEEN = auto()
    SCOPES = auto()


class Sight(IntEnum):
    """The table, as the viewer has it."""

    DATA = 0  # frozen
    HIDDEN = auto()  # cells
    SECRETS = auto()  # those that a `seen by` hides
    BACKS = auto()


def unpack_flow() -> None:
    flow = P.flow
    G.has_heard, G.faces, G.glances, G.is_revealing, G.result_label = 0, L.EMPTY, 0, 0, L.EMPTY
    G.viewer = item(flow, Packed.VIEWER) if flow else 0
    if not flow:
        return
    G.context, G.occasion = item(flow, Packed.CONTEXT), item(flow, Packed.OCCASION)
    G.answer_label, G.passed = item(flow, Packed.ANSWER), item(flow, Packed.PASSED)
    G.queued, G.derived = item(flow, Packed.QUEUED), item(flow, Packed.DERIVED)
    G.shown, G.unseen = item(flow, Packed.SHOWN), item(flow, Packed.UNSEEN)
    scopes = item(flow, Packed.SCOPES)
    copy(L.LABELS, scopes + ITEMS, size(scopes) << 3)
    G.labels = L.LABELS + (size(scopes) << 3)


def packed_flow() -> int:
    mark = G.top
    push_between(L.LABELS, G.labels)
    scopes = seal(mark)
    push(G.viewer)
    push(G.context)
    push(G.occasion)
    push(G.answer_label)
    push(G.passed)
    push(G.queued)
    push(G.derived)
    push(G.shown)
    push(G.unseen)
    push(scopes)
    return seal(mark)


# Labels and scopes


def both(a: int, b: int) -> int:
    return NONE if a == NONE or b == NONE else union(a, b)


def is_among(actors: int) -> int:
    return audience_of(actors) & G.viewer != 0


def entry_of(name: int) -> int:
    """Its address in the innermost scope, or 0."""
    at = G.labels
    while at > L.LABELS:
        at -= 16
        if load(at) == name:
            return at
        if load(at) == CALLER:
            break
    return 0


def label_of(name: int) -> int:
    entry = entry_of(name)
    return load(entry + 8) if entry else L.EMPTY


def add_label(name: int, label: int) -> None:
    if G.labels >= L.LABELS_END:
        trap()
    store(G.labels, name)
    store(G.labels + 8, label)
    G.labels += 16


def set_label(name: int, label: int) -> None:
    entry = entry_of(name)
    if entry:
        store(entry + 8, label)
    else:
        add_label(name, label)


def taken_label(name: int, otherwise: int) -> int:
    entry = entry_of(name)
    if not entry:
        return otherwise
    label = load(entry + 8)
    G.labels -= 16
    store(entry, load(G.labels))
    store(entry + 8, load(G.labels + 8))
    return label


def label_of_all(names: int) -> int:
    label = L.EMPTY
    for at in range(names + ITEMS, end_of(names), 8):
        label = both(label, label_of(load(at)))
    return label


def relabelled(label: int, how: int, subject: int) -> int:
    """The subject is a cell, or for DOUBTING some variables."""
    if label == NONE or label == L.EMPTY or not label:
        return label
    if how == REVEALING:
        return without_member(label, subject)
    for at in range(label + ITEMS, end_of(label), 8):
        if load(at) == subject if how == OVERWRITING else is_listed(load(at) >> INDEX_BITS, subject):
            return NONE
    return label


def all_relabelled(labels: int, how: int, subject: int) -> int:
    for at in range(size(labels)):
        label = item(labels, at)
        if label != L.EMPTY:
            labels = replaced(labels, at, relabelled(label, how, subject))
    return labels


def relabel(how: int, subject: int) -> None:
    for at in range(L.LABELS + 8, G.labels, 16):
        store(at, relabelled(load(at), how, subject))
    G.derived, G.queued = all_relabelled(G.derived, how, subject), all_relabelled(G.queued, how, subject)
    G.context, G.occasion = relabelled(G.context, how, subject), relabelled(G.occasion, how, subject)


def doubt(variables: int, informed: int) -> None:
    if variables == L.EMPTY or informed == L.EMPTY:
        return
    relabel(DOUBTING, variables)
    mark = G.top
    for at in range(G.shown + ITEMS, end_of(G.shown), 8):
        if not is_listed(load(at) >> INDEX_BITS, variables):
            push(load(at))
    G.shown = seal(mark)


def aware_label() -> int:
    return G.occasion if G.occasion else G.context


# What compiled rules call. Before a probe is run, `G.noticed` is set to the label of its names.


def notice(variable: int, at: int) -> None:
    cell = cell_of(variable, at)
    if G.is_revealing or G.noticed == NONE:
        return
    if not of_variable(variable, Row.SEEN_BY):
        G.noticed = both(G.noticed, item(G.derived, variable))
    elif is_in(cell, G.unseen) and not is_in(cell, G.shown):
        G.noticed = with_member(G.noticed, cell)


def flow_passing(names: int) -> None:
    mark = G.top
    for at in range(names + ITEMS, end_of(names), 8):
        push(label_of(load(at)))
    G.passed = seal(mark)


def flow_enter(parameters: int) -> None:
    add_label(CALLER, G.context)
    for at in range(size(parameters) if size(parameters) < size(G.passed) else size(G.passed)):
        add_label(item(parameters, at), item(G.passed, at))
    G.passed = L.EMPTY


def flow_in_the_open() -> None:
    G.context, G.occasion = L.EMPTY, 0


def flow_leave(might_write: int) -> None:
    doubt(might_write, G.context)
    G.labels = entry_of(CALLER)
    if not G.labels:
        trap()
    G.result_label, G.context, G.occasion = G.context, load(G.labels + 8), 0


def flow_begin(statement: int) -> None:
    set_label(statement, G.context)


def flow_rest_on() -> None:
    G.context = both(G.context, G.noticed)


def flow_detail() -> None:
    G.occasion, G.context = G.context, both(G.context, G.noticed)


def flow_might_assign(names: int, variables: int) -> None:
    if G.context == L.EMPTY:
        return
    for at in range(names + ITEMS, end_of(names), 8):
        set_label(load(at), both(label_of(load(at)), G.context))
    for at in range(variables + ITEMS, end_of(variables), 8):
        G.derived = replaced(G.derived, load(at), both(item(G.derived, load(at)), G.context))


def flow_assign(name: int) -> None:
    set_label(name, G.context)


def flow_assign_answer(name: int) -> None:
    set_label(name, G.answer_label)
    G.answer_label = L.EMPTY


def flow_assign_result(name: int) -> None:
    set_label(name, G.result_label)


def flow_end(statement: int, might_write: int) -> None:
    doubt(might_write, G.context)
    G.context, G.occasion = taken_label(statement, L.EMPTY), 0


def pair_of(a: int, b: int) -> int:
    mark = G.top
    push(a)
    push(b)
    return seal(mark)


def flow_sift(loop: int, member: int) -> None:
    """Of one that has passed."""
    set_label(pair_of(loop, member), both(G.context, G.noticed))


def flow_iterate(loop: int, member: int) -> None:
    G.context = taken_label(pair_of(loop, member), G.context)


def flow_asking(name: int, actors: int, given: int) -> None:
    sees = is_among(actors)
    set_label(name, L.EMPTY if sees else NONE)
    G.asked_actors, G.is_outsider = actors, G.noticed == L.EMPTY and not sees
    G.knows_options = label_of_all(given) == L.EMPTY
    for at in range(size(given) if sees else 0):
        set_label(item(given, at), L.EMPTY)


def flow_announce(step: int, has_options: int) -> None:
    if G.context != L.EMPTY or not G.is_outsider or (G.knows_options and not has_options):
        return
    G.has_heard = True
    if G.glances and not P.gathering:
        mark = G.top
        push(step)
        push(P.phase)
        if step == PICK:
            push(item(G.asked_actors, 0) if size(G.asked_actors) == 1 else NONE)
            push(NONE)
            push(NONE)
        push(seal(mark))
        push(sight_of(G.shown, G.derived, G.viewer) & INDEX)
        push(G.faces)
        push(P.turn)
        G.glances, G.faces = appended(G.glances, seal(mark)), L.EMPTY


def flow_enqueue() -> None:
    G.queued = appended(G.queued, G.context)


def flow_dequeue() -> None:
    if size(G.queued):
        G.context, G.queued = both(G.context, item(G.queued, 0)), rest(G.queued)


def flow_writing(variable: int, at: int) -> None:
    G.written, G.overwritten = cell_of(variable, at), value_at(variable, at)


def flow_wrote(whole: int, same_index: int) -> None:
    variable, at = G.written >> INDEX_BITS, G.written & INDEX
    if of_variable(variable, Row.SEEN_BY):
        G.shown = without_member(G.shown, G.written)
        relabel(OVERWRITING, G.written)
        doubt(single(variable), aware_label())
        sees = is_seen(variable, at, G.viewer)
        G.unseen = without_member(G.unseen, G.written) if sees else with_member(G.unseen, G.written)
    if cell_value(G.written) != G.overwritten:
        flow_look_again(whole)
        for other in range(same_index + ITEMS, end_of(same_index), 8):
            look_between(load(other), at, at + 1)


def flow_look_again(variables: int) -> None:
    for at in range(variables + ITEMS, end_of(variables), 8):
        look_between(load(at), 0, of_variable(load(at), Row.SIZE))


def look_between(variable: int, first: int, end: int) -> None:
    mark = G.top
    for at in range(first, end):
        cell = cell_of(variable, at)
        if not is_seen(variable, at, G.viewer):
            G.unseen = with_member(G.unseen, cell)
        elif is_in(cell, G.unseen):
            G.unseen = without_member(G.unseen, cell)
            if not is_in(cell, G.shown):
                relabel(REVEALING, cell)
            if of_variable(variable, Row.SPEC) != NONE:
                push(look_of(variable, at, REFEREE))
                push(cell)
    if G.top > mark:
        turned = by_rank(mark)
        push_all(G.faces)
        push_all(turned)
        G.faces = seal(mark)


def look_afresh() -> None:
    mark = G.top
    for variable in range(L.SECRET + ITEMS, end_of(L.SECRET), 8):
        for at in range(of_variable(load(variable), Row.SIZE)):
            if not is_seen(load(variable), at, G.viewer):
                push(cell_of(load(variable), at))
    G.unseen = seal(mark)


def flow_reveal(variable: int, at: int, to: int) -> None:
    cell = cell_of(variable, at)
    if not of_variable(variable, Row.SEEN_BY) or not is_among(to):
        return
    if is_in(cell, G.unseen) and not is_in(cell, G.shown):
        relabel(REVEALING, cell)
        if of_variable(variable, Row.SPEC) != NONE:
            G.faces = appended(G.faces, cell)
    G.shown = with_member(G.shown, cell)


def flow_reveal_name(name: int, to: int) -> None:
    if is_among(to):
        set_label(name, L.EMPTY)


# What a guess asks


def is_pointing_draw() -> int:
    site = item(P.pending, 1)
    return item(P.pending, 0) == Step.DRAW and (site < 0 or item(item(L.ASKINGS, site), Asking.IS_POINTING))


def label_of_answer() -> int:
    """Of the pick or chance step that is pending."""
    if is_pointing_draw():
        return G.answer_label if is_among(item(P.pending, 3)) else NONE
    is_asked = item(P.pending, 0) == Step.CHOOSE and item(L.AUDIENCES, item(P.pending, 2)) & G.viewer
    return L.EMPTY if is_asked else aware_label()


def flow_answered(answer: int) -> None:
    if item(P.pending, 0) != Step.ACT:
        G.answer_label = G.answer_label if is_pointing_draw() else label_of_answer()
        return
    is_own = item(L.AUDIENCES, item(P.pending, 2)) & G.viewer
    G.answer_label = NONE if not is_own and is_listed(item(answer, 0), L.SECRET_ACTIONS) else L.EMPTY
    mark = G.top
    for at in range(G.shown + ITEMS, end_of(G.shown), 8):
        if of_variable(load(at) >> INDEX_BITS, Row.SPEC) == NONE:  # a glimpse lasts no longer
            push(load(at))
    G.shown = seal(mark)


def join_scopes(scopes: int, outer: int) -> None:
    """A draft has the same outer scopes, which take so many words."""
    for at in range(0, size(scopes), 2):
        if at < outer:
            entry = L.LABELS + (at << 3) + 8
            store(entry, both(load(entry), item(scopes, at + 1)))
        else:
            set_label(item(scopes, at), both(label_of(item(scopes, at)), item(scopes, at + 1)))


def join_flows(flows: int) -> None:
    """After a simultaneous phase. Each draft began as a copy of this."""
    queued, shown, unseen, caller = size(G.queued), G.shown, G.unseen, entry_of(CALLER)
    for place in range(flows + ITEMS, end_of(flows), 8):
        flow = load(place)
        for at in range(queued, size(item(flow, Packed.QUEUED))):
            G.queued = appended(G.queued, item(item(flow, Packed.QUEUED), at))
        for at in range(size(G.derived)):
            label = item(item(flow, Packed.DERIVED), at)
            if label != L.EMPTY:
                G.derived = replaced(G.derived, at, both(item(G.derived, at), label))
        join_scopes(item(flow, Packed.SCOPES), caller - L.LABELS >> 3 if caller else 0)
        G.shown = with_changes(G.shown, shown, item(flow, Packed.SHOWN))
        G.unseen = with_changes(G.unseen, unseen, item(flow, Packed.UNSEEN))
    flow_look_again(L.SECRET)


def with_changes(members: int, old: int, new: int) -> int:
    return difference(union(members, difference(new, old)), difference(old, new))


def secret_cells(shown: int, derived: int, viewer: int) -> int:
    mark = G.top
    for variable in range(size(L.ROWS)):
        is_guarded = of_variable(variable, Row.SEEN_BY)
        for at in range(
            of_variable(variable, Row.SIZE) if is_guarded or item(derived, variable) != L.EMPTY else 0
        ):
            cell = cell_of(variable, at)
            if not is_guarded or not (
                is_seen(variable, at, viewer)
                or (of_variable(variable, Row.SPEC) == NONE and is_in(cell, shown))
            ):
                push(cell)
    return seal(mark)


def is_of_a_face(variable: int, at: int, secrets: int) -> int:
    """Whether it has a face-down piece for an index."""
    indexes = of_variable(variable, Row.INDEXED)
    for place in range(indexes + ITEMS, end_of(indexes), 8):
        kind, piece = item(load(place), 0), at // item(load(place), 1) % item(load(place), 2)
        in_play = of_kind(kind, Spec.IN_PLAY)
        if is_down(kind, piece, secrets) and (in_play == NONE or value_at(in_play, piece)):
            return True
    return False


def names_a_face(kind: int, value: int, secrets: int) -> int:
    if kind == NONE or value == NONE:
        return False
    if kind != TEXTS and value < INDEX:
        return is_down(kind, value, secrets)
    named = ask_of(Service.PIECES, value, 0, 0) if kind == TEXTS else value
    for at in range(named + ITEMS, end_of(named), 8):
        one = load(at)
        if is_down(item(one, 0), item(one, 1), secrets) if kind == TEXTS else is_down(kind, one, secrets):
            return True
    return False


def face_cells(secrets: int) -> int:
    """Those that would tell which face-down piece is which."""
    mark, has_any = G.top, False
    for at in range(L.FACE_DOWN + ITEMS, end_of(L.FACE_DOWN), 8):
        has_any = has_any or down_pieces(load(at), secrets) != L.EMPTY
    for variable in range(size(L.ROWS) if has_any else 0):
        holds = of_variable(variable, Row.HOLDS)
        if of_variable(variable, Row.ADDRESS) and (holds != NONE or size(of_variable(variable, Row.INDEXED))):
            for at in range(of_variable(variable, Row.SIZE)):
                if is_of_a_face(variable, at, secrets) or names_a_face(
                    holds, value_at(variable, at), secrets
                ):
                    push(cell_of(variable, at))
    return seal(mark)


def sight_of(shown: int, derived: int, viewer: int) -> int:
    mark, secrets = G.top, secret_cells(shown, derived, viewer)
    push(frozen())
    push(union(secrets, face_cells(secrets)))
    push(secrets)
    push(table_of_backs(viewer))
    return seal(mark)
