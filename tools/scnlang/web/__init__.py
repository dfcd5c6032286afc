"""Play in a browser."""
