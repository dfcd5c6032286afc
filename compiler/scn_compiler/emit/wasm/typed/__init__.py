"""A translator from a typed subset of Python to WebAssembly. docs/subset.md says what the subset holds.

It makes one pass over each function that is called, working out types and code together. `program` has what
they share, `statements` and `expressions` walk the tree, and `guests` makes a module of a file's entries.
"""
