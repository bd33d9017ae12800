"""Running the bot as a service, and looking after it."""
