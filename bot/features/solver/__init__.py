"""The solver in chat: `ladder`, `neighbors`, and the guard against spoiling an open puzzle."""
