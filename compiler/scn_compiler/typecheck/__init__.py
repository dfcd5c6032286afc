"""Syntax trees to a resolved and typed program."""
