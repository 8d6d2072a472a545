"""What the routes of rooms and banquets share."""
