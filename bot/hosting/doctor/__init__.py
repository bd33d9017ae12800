"""`wordladder doctor`: each check says what it found, and a failure how to mend it."""
