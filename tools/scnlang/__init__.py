"""The public API of scnlang."""
