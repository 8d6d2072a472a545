"""What the service does for a banquet."""
