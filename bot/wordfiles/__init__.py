"""The word-list reader: a file's bytes in, and its words and a report out."""
