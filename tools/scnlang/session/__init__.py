"""A game with people at it: what the terminal and the web page have in common."""
