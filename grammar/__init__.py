"""The Lark grammar and the editor grammars of the .scn language."""

from pathlib import Path

LANGUAGE_VERSION = 1

# The words that can never be names, by language version. Every other keyword can.
RESERVED = {
    1: frozenset({"and", "else", "false", "for", "if", "in", "none", "not", "or", "then", "true", "where"}),
}


def read(name: str = "scn.lark") -> str:
    return (Path(__file__).parent / name).read_text(encoding="utf-8")
