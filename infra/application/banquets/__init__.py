"""What the service does for a banquet: commands, reports, orders and reads."""
