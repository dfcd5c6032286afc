"""Reads map declarations and lists of places."""
