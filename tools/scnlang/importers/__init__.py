"""Turns spreadsheets and Tiled maps into .scn text."""
