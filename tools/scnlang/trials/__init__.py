"""Finds faults by running a scenario: its own tests, and seeded games."""
