"""Finds mistakes in scenarios that compile."""
