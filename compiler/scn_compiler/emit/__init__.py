"""Lowered form to Python source."""
