"""The daily post: today's card, with the recap of the day before."""
