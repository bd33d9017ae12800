"""Commands that are typed with a prefix, and how to tell someone what to type."""
