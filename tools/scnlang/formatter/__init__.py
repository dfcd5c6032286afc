"""The canonical layout of .scn text."""
