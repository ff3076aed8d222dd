"""What is open, without pygame: the timeline, edits, and decisions under way."""
