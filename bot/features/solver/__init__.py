"""The solver in chat: `ladder`, `neighbors`, `define`, and the guard against spoilers."""
