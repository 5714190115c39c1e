"""Who is in the story, what they are called, and what is known of them."""
