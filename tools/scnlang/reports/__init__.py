"""Diagnostics and test results for people and for CI."""
