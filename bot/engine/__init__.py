"""The neighbor index, the searches and fair puzzles. It does no I/O."""
