"""Exact odds from compiled rules."""
