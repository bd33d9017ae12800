"""Finding fair puzzles, rating them, and choosing the next."""
