"""The built-in English words, as package data. docs/words.md describes the files."""
