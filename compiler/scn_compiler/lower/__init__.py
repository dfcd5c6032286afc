"""Typed program to the lowered form."""
