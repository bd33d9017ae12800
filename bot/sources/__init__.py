"""Where words come from: the built-in lists, and files."""
