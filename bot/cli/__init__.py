"""The `wordladder` command: argument parsing and printing."""
