"""What a move's effects offer, and taking it."""
