"""Play in a browser. Only `server` needs the `web` extra."""
