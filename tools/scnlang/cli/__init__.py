"""The scn command."""
