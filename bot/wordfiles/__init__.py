"""Where words come from: the built-in lists, and the files that people have."""
