"""The rules: no I/O, no Discord."""
