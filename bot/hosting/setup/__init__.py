"""What `wordladder init` needs on this machine: reading a pasted token, and saving it."""
