"""`bobing demo`: a game or a banquet that plays itself, for a frontend to watch."""
