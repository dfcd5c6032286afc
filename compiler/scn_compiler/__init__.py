"""Turns .scn text into a Python module of rule objects."""
