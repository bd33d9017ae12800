"""`wordladder demo`: the real bot in a simulated Discord."""
