"""The messages that the chat, the command line and the library share."""
