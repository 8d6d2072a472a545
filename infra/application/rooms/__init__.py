"""What the service does for a room."""
