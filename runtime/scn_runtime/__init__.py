"""Plays compiled scenarios."""

__version__ = "0.1.0"  # of all scnlang
