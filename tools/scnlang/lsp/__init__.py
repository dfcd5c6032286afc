"""The language server. Only `server`, `publishing` and `positions` know the protocol."""
