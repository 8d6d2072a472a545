"""A log in words, for the story route and the command line. It reads facts, and applies no rule."""
