"""Loading a campaign, handling a line, and what may be shown of the result."""
