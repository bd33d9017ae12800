"""The built-in words, a folder for each language. docs/words.md describes the files."""
