"""Neighbours, distances, paths and sight lines."""
