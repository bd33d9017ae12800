"""Commands and buttons. A cog translates: Discord in, a service call, a message out."""
