"""Where words come from: the built-in languages, and lists on disk."""
