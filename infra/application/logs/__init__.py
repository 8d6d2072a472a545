"""What the service does for any log, whether a room's or a banquet's."""
