"""Many games between bots, and what they say of a scenario's balance. See docs/balance.md."""
