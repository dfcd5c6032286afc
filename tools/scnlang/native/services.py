"""What a module asks the runtime to work out: all that has to do with texts."""

from __future__ import annotations

from typing import Any

from scn_compiler.emit.wasm.manifest import Manifest
from scn_compiler.emit.wasm.words import Service
from scn_runtime import support, text
from scn_runtime.engine import as_type
from scn_runtime.rules import Rules

from . import disguising


class Services:
    def __init__(self, rules: Rules, manifest: Manifest) -> None:
        self._rules, self._manifest = rules, manifest

    def answer(self, service: int, subject: Any, *operands: Any) -> Any:
        rules = self._rules
        match service:
            case Service.TEXT:
                return support.joined(tuple(map(self._shown, self._manifest["wordings"][subject], operands)))
            case Service.PIECES:
                return disguising.pieces_named(rules, subject)
            case Service.DISGUISED:
                return disguising.with_stand_ins(rules, subject, operands[0])
            case Service.LENGTH:
                return len(subject)
        assert service == Service.ORDER
        return (subject > operands[0]) - (subject < operands[0])

    def _shown(self, type: str, value: Any) -> Any:
        if value is None or text.element(type) != "text":
            return self._rules.hole(type, as_type(type, value))
        return support.listed(value) if text.is_many(type) else value
