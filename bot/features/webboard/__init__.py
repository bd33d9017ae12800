"""The board that is played by tapping, in a browser or as a Discord Activity."""
