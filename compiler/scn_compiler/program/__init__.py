"""The resolved and typed program: what the type checker makes, and every later stage reads."""
