"""Plays many games and reports on them."""
