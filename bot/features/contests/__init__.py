"""What duels, challenges and races share: people on one puzzle until a deadline, with a card."""
