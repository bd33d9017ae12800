"""`make bench`. docs/performance.md describes each, and has the current figures."""
