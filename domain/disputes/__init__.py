"""Answers to a player's complaint: other rules, luck, and which verdict counts."""
