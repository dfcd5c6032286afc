"""What the runtime's `Guess` does, on the position `P`. Each `guess_` function is one of its methods.

A sight, a frozen position and a draft go to the host as bare addresses, since it never reads them.
"""

# ruff: noqa: SIM109

from __future__ import annotations

from scn_runtime.slots import AUDITOR, PHASE_ENDED, QUEUE
from scn_runtime.standing import (
    ACTION,
    BEGINNING,
    COUNTS,
    DRAW,
    GLANCES,
    INDEX,
    ORDERS,
    OVER,
    PICK,
    ROLL,
    SKIPS,
)

from ..words import ITEMS, NONE, TUPLE, Step
from .backs import UNSEEN_PART, VALUE_PART, Spec, down_pieces, is_down, look_of, of_kind, table_of_backs
from .cells import (
    Asking,
    L,
    Row,
    cell_of,
    cell_value,
    frozen,
    frozen_value,
    frozen_word,
    of_variable,
    push_changes,
    set_built_in,
    set_cell,
    value_at,
)
from .flow import (
    G,
    Packed,
    Sight,
    flow_answered,
    is_pointing_draw,
    join_flows,
    label_of_answer,
    look_afresh,
    packed_flow,
    sight_of,
    unpack_flow,
)
from .groups import offers
from .machine import P, call, load, store
from .menus import any_legal, is_legal, is_parts
from .orders import HANDOVER, Gathering, as_draft, hand_over, merge_drafts, other_than
from .play import resume
from .tuples import (
    appended,
    end_of,
    is_in,
    is_listed,
    item,
    push,
    push_all,
    replaced,
    seal,
    size,
    sort_by_gaps,
)


def viewer_of_guess() -> int:
    return item(P.flow, Packed.VIEWER)


def of_site(part: int) -> int:
    return item(item(L.ASKINGS, item(P.pending, 1)), part)


def step_of_guess() -> int:
    if P.pending == NONE:
        return OVER if P.stack == L.EMPTY else BEGINNING
    sort = item(P.pending, 0)
    if sort == Step.ACT or sort == HANDOVER:
        return ACTION if sort == Step.ACT else ORDERS
    return PICK if sort == Step.CHOOSE else DRAW if sort == Step.DRAW else ROLL


def waiting_for(step: int) -> int:
    mark = G.top
    push(OVER if step == BEGINNING else step)
    if step == ACTION or step == ORDERS:
        push(item(P.pending, 1))
        push(item(P.pending, 2))
    elif P.pending != NONE:
        push(P.phase)
    if step == PICK:
        actor, question = item(P.pending, 2), item(P.pending, 4)
        is_asked = item(L.AUDIENCES, actor) & G.viewer
        push(actor)
        push(NONE if not is_asked else of_site(Asking.NAME) if question == L.NO_TEXT else question)
        push(of_site(Asking.TYPE) if is_asked else NONE)
    return seal(mark)


def come_to_rest() -> None:
    """Ends each change, which began by unpacking the flow."""
    mark, step = G.top, step_of_guess()
    push(step)
    push(waiting_for(step))
    is_step = step == PICK or step == DRAW or step == ROLL
    push(is_step and (label_of_answer() != L.EMPTY if G.viewer else is_pointing_draw()))
    push(G.has_heard)
    push(G.faces)
    is_drafting = P.gathering and step != ORDERS and item(P.gathering, Gathering.ACTOR) != NONE
    push(item(P.gathering, Gathering.ACTOR) if is_drafting else -1)
    push(P.turn)
    P.standing = seal(mark)
    P.flow, G.viewer = packed_flow() if G.viewer else 0, 0


def is_stuck() -> int:
    is_action = P.pending != NONE and item(P.pending, 0) == Step.ACT
    return is_action and not any_legal(item(L.PHASES, item(P.pending, 1)))


def guess_advance(answer: int, how: int) -> int:
    """Gives its glances, if they are wanted."""
    unpack_flow()
    G.glances, step = L.EMPTY if how & GLANCES else 0, step_of_guess()
    if G.viewer and P.pending != NONE and step != ORDERS and (answer != NONE or step != ACTION):
        flow_answered(answer)
    P.decisions += how & COUNTS
    resume(answer)
    while how & SKIPS and is_stuck():
        resume(NONE)
    come_to_rest()
    return G.glances if G.glances else L.EMPTY


def faces_of_chance() -> int:
    return item(P.pending, 2) if item(P.pending, 0) == Step.DRAW else of_site(Asking.FACES)


def dice_of_chance() -> int:
    sort = item(P.pending, 0)
    return 1 if sort == Step.DRAW else item(P.pending, 2) if sort == Step.ROLL else of_site(Asking.DICE)


def guess_asked() -> int:
    mark, step = G.top, step_of_guess()
    push(step)
    if step == ACTION:
        push(item(P.pending, 1))
    elif step == PICK:
        push(of_site(Asking.TYPE))
        push(of_site(Asking.NOTHING))
        push(item(P.pending, 3))
    else:
        push(L.WHOLE_TYPE if item(P.pending, 1) < 0 else of_site(Asking.FACE_TYPE))
        push(faces_of_chance())
        push(dice_of_chance())
    return seal(mark)


def guess_allows(answer: int) -> int:
    sort = item(P.pending, 0)
    if sort == Step.ACT:
        return is_legal(answer)
    if sort == Step.CHOOSE:
        options = item(P.pending, 3)
        return offers(options, answer) if is_parts(options) else is_listed(answer, options)
    for at in range(answer + ITEMS, end_of(answer), 8):
        if not is_listed(load(at), faces_of_chance()):
            return False
    return size(answer) == dice_of_chance()


def guess_worth_of(thrown: int) -> int:
    if item(P.pending, 0) == Step.DRAW:
        return item(thrown, 0)
    total, counting = 0, of_site(Asking.COUNTING)
    for at in range(thrown + ITEMS, end_of(thrown), 8):
        total += load(at) if counting == NONE else is_listed(load(at), counting)
    if item(P.pending, 0) == Step.ROLL:
        return total
    table = item(item(L.SITES, item(P.pending, 1)), 1)
    return call(table, total + item(P.pending, 4), item(P.pending, 2), item(P.pending, 3))


# Simultaneous phases


def guess_open_draft(actor: int) -> None:
    unpack_flow()
    resume(hand_over(actor))
    if is_stuck():
        resume(NONE)
    come_to_rest()


def guess_as_draft() -> int:
    return appended(appended(as_draft(), P.flow), P.decisions) & INDEX


def guess_join(drafts: int) -> None:
    unpack_flow()
    mark, decisions = G.top, P.decisions
    merge_drafts(drafts)
    for at in range(drafts + ITEMS, end_of(drafts), 8):
        push(item(load(at), 2))
        P.decisions += item(load(at), 3) - decisions
    join_flows(seal(mark))
    come_to_rest()


def guess_go_last(actor: int) -> None:
    P.flow = 0
    unpack_flow()
    waiting = appended(other_than(actor, item(P.gathering, Gathering.ACTORS)), actor)
    P.gathering = replaced(P.gathering, Gathering.WAITING, waiting)
    resume(hand_over(NONE))
    come_to_rest()


# The table


def guess_sight() -> int:
    return sight_of(item(P.flow, Packed.SHOWN), item(P.flow, Packed.DERIVED), viewer_of_guess()) & INDEX


def guess_hidden_in(sight: int) -> int:
    return item(sight, Sight.HIDDEN)


def guess_seen_in(sight: int, cell: int) -> int:
    return frozen_value(item(sight, Sight.DATA), cell)


def guess_frozen() -> int:
    return frozen() & INDEX


def is_in_sight(slot: int) -> int:
    """Of those that are built in. The two others may follow from a secret."""
    return slot != QUEUE and slot != PHASE_ENDED


def guess_agrees(sight: int) -> int:
    data, mark, is_hidden = item(sight, Sight.DATA), G.top, True
    for slot in range(AUDITOR):
        if is_in_sight(slot) and frozen_word(data, slot) != load(L.DATA + (slot << 3)):
            return False
    push_changes(data)
    for at in range(mark, G.top, 8):
        is_hidden = is_hidden and is_in(load(at), item(sight, Sight.HIDDEN))
    G.top = mark
    return is_hidden and table_of_backs(viewer_of_guess()) == item(sight, Sight.BACKS)


def changes_from(data: int) -> int:
    mark = G.top
    push_changes(data)
    return seal(mark)


def guess_changed_as_seen(before: int, sight: int) -> int:
    cells = changes_from(before)
    for at in range(cells + ITEMS, end_of(cells), 8):
        cell = load(at)
        if not is_in(cell, item(sight, Sight.HIDDEN)) and cell_value(cell) != guess_seen_in(sight, cell):
            return False
    return True


def guess_values_of(cells: int) -> int:
    mark = G.top
    for at in range(cells + ITEMS, end_of(cells), 8):
        push(cell_value(load(at)))
    return seal(mark)


def guess_assign(cells: int, values: int) -> None:
    for at in range(size(cells)):
        set_cell(item(cells, at), item(values, at))


def guess_mend(sight: int) -> None:
    data = item(sight, Sight.DATA)
    cells = changes_from(data)
    for at in range(cells + ITEMS, end_of(cells), 8):
        if not is_in(load(at), item(sight, Sight.HIDDEN)):
            set_cell(load(at), frozen_value(data, load(at)))
    for slot in range(AUDITOR):
        if is_in_sight(slot):
            set_built_in(slot, frozen_word(data, slot))
    for at in range(size(L.FACE_DOWN)):
        lay_as_seen(item(L.FACE_DOWN, at), item(item(sight, Sight.BACKS), at), item(sight, Sight.SECRETS))
    unpack_flow()
    if size(L.FACE_DOWN):
        look_afresh()
    come_to_rest()


# Face-down pieces


def guess_down(kind: int) -> int:
    return down_pieces(kind, viewer_of_guess())


def guess_look(kind: int, piece: int) -> int:
    return look_of(kind, piece, viewer_of_guess()) if is_down(kind, piece, viewer_of_guess()) else NONE


def guess_pieces_like(kind: int, look: int) -> int:
    mark, down = G.top, guess_down(kind)
    for at in range(down + ITEMS, end_of(down), 8):
        if look_of(kind, load(at), viewer_of_guess()) == look:
            push(load(at))
    return seal(mark)


def is_telling(kind: int, variable: int) -> int:
    """Whether it is on the back, and says what sort of piece that is."""
    return not of_variable(variable, Row.ADDRESS) or variable == of_kind(kind, Spec.SIDE)


def guess_may_mistake(kind: int, one: int, other: int) -> int:
    shown = of_kind(kind, Spec.SHOWN)
    for at in range(shown + ITEMS, end_of(shown), 8):
        if is_telling(kind, load(at)) and value_at(load(at), one) != value_at(load(at), other):
            return False
    return one != other and is_down(kind, one, viewer_of_guess()) and is_down(kind, other, viewer_of_guess())


def likeness(kind: int, own: int, look: int) -> int:
    total, shown = 0, of_kind(kind, Spec.SHOWN)
    for at in range(size(shown)):
        if item(own, at) == item(look, at):
            total += size(shown) if is_telling(kind, item(shown, at)) else 1
    return total


def give_back(kind: int, piece: int, look: int) -> None:
    shown = of_kind(kind, Spec.SHOWN)
    for at in range(size(shown)):
        part = item(look, at)
        if of_variable(item(shown, at), Row.ADDRESS) and item(part, 0) != UNSEEN_PART:
            set_cell(cell_of(item(shown, at), piece), item(part, 1) if item(part, 0) == VALUE_PART else NONE)


def lay_as_seen(kind: int, looks: int, secrets: int) -> None:
    """On the stack go the looks that are wanted and each piece's own. Those that are matched become 0."""
    down, wanted = down_pieces(kind, secrets), G.top
    push_all(looks)
    astray = G.top
    for at in range(down + ITEMS, end_of(down), 8):
        own = look_of(kind, load(at), secrets)
        for place in range(wanted, astray, 8):
            if own and load(place) == own:
                store(place, 0)
                own = 0
        push(own)
    for place in range(wanted, astray, 8):
        best, most = -1, -1
        for at in range(size(down) if load(place) else 0):
            own = load(astray + (at << 3))
            if own and likeness(kind, own, load(place)) > most:
                best, most = at, likeness(kind, own, load(place))
        if best >= 0:
            store(astray + (best << 3), 0)
            give_back(kind, item(down, best), load(place))
    G.top = wanted


def new_name(one: int, old: int, new: int) -> int:
    for at in range(size(old)):
        if item(old, at) == one:
            return item(new, at)
    return one


def renamed(value: int, old: int, new: int) -> int:
    """Of a piece, or of several, which stay in order if they were."""
    if value < TUPLE:
        return new_name(value, old, new)
    mark, is_sorted = G.top, True
    for at in range(size(value)):
        member = item(value, at)
        push(new_name(member, old, new))
        is_sorted = is_sorted and member != NONE and (not at or item(value, at - 1) <= member)
    if is_sorted:
        sort_by_gaps(mark, G.top)
    return seal(mark)


def renamed_in(items: int, at: int, old: int, new: int) -> int:
    return replaced(items, at, renamed(item(items, at), old, new))


def renamed_in_frames(frame: int, kind: int, old: int, new: int) -> int:
    if frame == L.EMPTY:
        return frame
    frame = replaced(frame, 0, renamed_in_frames(item(frame, 0), kind, old, new))
    for at in range(L.HELD + ITEMS, end_of(L.HELD), 8):
        held = load(at)
        if item(held, 0) == item(frame, 1) and item(held, 1) == item(frame, 2) and item(held, 3) == kind:
            frame = renamed_in(frame, item(held, 2), old, new)
    pick = item(frame, 3) if item(frame, 1) == L.SETTLE else NONE
    if pick != NONE and item(item(L.ASKINGS, item(pick, 0)), Asking.KIND) == kind:
        frame = replaced(frame, 3, renamed_in(pick, 2, old, new))
    return frame


def guess_put_in_place_of(kind: int, old: int, new: int) -> None:
    mark, shown = G.top, of_kind(kind, Spec.SHOWN)
    for place in range(shown + ITEMS, end_of(shown), 8):
        if of_variable(load(place), Row.ADDRESS):
            for at in range(size(old)):
                push(value_at(load(place), item(old, at)))
            for at in range(size(new)):
                set_cell(cell_of(load(place), item(new, at)), load(mark + (at << 3)))
            G.top = mark
    for variable in range(size(L.ROWS)):
        is_kept = of_variable(variable, Row.ADDRESS) and variable != kind
        for at in range(
            of_variable(variable, Row.SIZE) if is_kept and of_variable(variable, Row.HOLDS) == kind else 0
        ):
            set_cell(cell_of(variable, at), renamed(value_at(variable, at), old, new))
    P.stack, step = renamed_in_frames(P.stack, kind, old, new), step_of_guess()
    if (step == PICK or step == DRAW) and item(P.pending, 1) >= 0 and of_site(Asking.KIND) == kind:
        P.pending = renamed_in(P.pending, 3 if step == PICK else 2, old, new)
    unpack_flow()
    look_afresh()
    come_to_rest()
