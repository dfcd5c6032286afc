"""Plays compiled scenarios."""
