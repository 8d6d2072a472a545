"""The reference page: static files that play the game through the public /v1 routes."""
