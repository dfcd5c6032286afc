"""The types that a function takes and gives."""

from __future__ import annotations

from typing import NamedTuple, get_origin

from . import types as t
from .primitives import cached_by_table
from .sources import Outside, Source
from .types import Sort, Type


class Signature(NamedTuple):
    parameters: tuple[Type, ...]
    result: Type
    spreads: bool  # it gives the items of a tuple, which is never made

    @property
    def width(self) -> int:
        """The number of words that it gives."""
        return len(self.result.parts) if self.spreads else int(self.result != t.NONE)


def parameter_type(source: Source, name: str) -> Type:
    annotations = source.function.__annotations__
    if name == "self" and name not in annotations:
        return t.type_of(source.owner)
    if name not in annotations:
        raise Outside(f"`{name}` of `{source.name}` needs an annotation")
    return t.type_of(t.evaluated(annotations[name], source.names))


@cached_by_table
def declared(source: Source) -> Signature:
    parameters, result = (
        [parameter_type(source, name) for name in source.parameters],
        parameter_type(source, "return"),
    )
    is_bare = get_origin(t.evaluated(source.function.__annotations__["return"], source.names)) is tuple
    return Signature(tuple(parameters), result, is_bare and result.sort == Sort.RECORD)


def specialised(source: Source, given: list[Type]) -> tuple[Signature, t.Bindings]:
    """For arguments of these types."""
    signature, bindings = declared(source), t.Bindings()
    for wanted, one in zip(signature.parameters, given, strict=True):
        if wanted.is_generic:
            t.bind(wanted, one, bindings)

    def parameter(wanted: Type, one: Type) -> Type:
        wanted = t.bound(wanted, bindings)
        if wanted.sort != Sort.SEQUENCE:
            return wanted
        is_alike = one == t.NONE or t.fits(t.item_of(one), wanted.parts[0])
        if not is_alike:
            raise Outside(f"`{wanted}` is needed here, not `{one}`")
        return Type(one.sort if one.sort in (Sort.LIST, Sort.SET) else Sort.TUPLE, wanted.parts)

    parameters = tuple(map(parameter, signature.parameters, given))
    return Signature(parameters, t.bound(signature.result, bindings), signature.spreads), bindings
