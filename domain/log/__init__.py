"""Entries and their hash chain, for any kind of event."""
