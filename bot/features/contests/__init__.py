"""What duels and challenges share: some people on one puzzle until a deadline, with a card."""
