"""Pictures and printed sheets."""
