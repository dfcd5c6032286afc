"""One viewer's share of a `Flow`, as the value that a module keeps, and back."""

from __future__ import annotations

from typing import Any

from scn_compiler.emit.wasm.library.flow import CALLER
from scn_runtime.audiences import EVERYONE, Audience
from scn_runtime.information_flow import Flow
from scn_runtime.labels import OPEN, CellNumber, Label
from scn_runtime.rules import Data, Rules
from scn_runtime.standing import INDEX, INDEX_BITS


def _cells(cells: list[CellNumber]) -> tuple[int, ...]:
    return tuple(sorted(variable << INDEX_BITS | at for variable, at in cells))


def packed(flow: Flow, viewer: Audience) -> tuple[Any, ...]:
    """Its items are those of the library's `Packed`."""

    def of(label: Label) -> tuple[int, ...] | None:
        hidden = [cell for cell, audience in label.cells.items() if not audience & viewer]
        return _cells(hidden) if label.fixed & viewer else None

    unseen = [
        (one, at) for one, seen in flow._seen.items() for at, some in enumerate(seen) if not some & viewer
    ]
    return (
        viewer,
        of(flow._context),
        0 if flow._occasion is None else of(flow._occasion),
        of(flow._answer),
        tuple(map(of, flow._arguments)),
        tuple(map(of, flow._queue)),
        tuple(of(flow.derived.get(one, OPEN)) for one in range(len(flow.rules.variables))),
        _cells([cell for cell, audience in flow._shown.items() if audience & viewer]),
        _cells(unseen),
        tuple(part for scope in flow._scopes for name, label in scope.items() for part in (name, of(label))),
    )


def unpacked(rules: Rules, data: Data, share: tuple[Any, ...]) -> Flow:
    """What it says of any other viewer means nothing."""
    viewer, context, occasion, answer, passed, queued, derived, shown, unseen, scopes = share

    def of(cells: tuple[int, ...] | None) -> Label:
        if cells is None:
            return Label(~viewer)
        return Label(EVERYONE, {(cell >> INDEX_BITS, cell & INDEX): ~viewer for cell in cells})

    flow = Flow(rules, data)
    flow._context, flow._occasion, flow._answer = (
        of(context),
        None if occasion == 0 else of(occasion),
        of(answer),
    )
    flow._arguments, flow._queue = tuple(map(of, passed)), tuple(map(of, queued))
    flow.derived = {number: of(label) for number, label in enumerate(derived) if label != ()}
    flow._shown = {(cell >> INDEX_BITS, cell & INDEX): viewer for cell in shown}
    flow._seen = {number: [EVERYONE] * len(seen) for number, seen in flow._seen.items()}
    for cell in unseen:
        flow._seen[cell >> INDEX_BITS][cell & INDEX] = ~viewer
    for name, label in zip(scopes[::2], scopes[1::2], strict=True):
        if name == CALLER:
            flow._scopes.append({})
        flow._scopes[-1][name] = of(label)
    return flow
