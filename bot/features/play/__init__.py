"""Playing a puzzle in any mode: drawing it, making moves, hints and the review."""
