"""Roster files as people save them, decoded into text or sheets."""
