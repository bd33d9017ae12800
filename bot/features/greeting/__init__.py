"""The one message that the bot sends when it is added to a server."""
