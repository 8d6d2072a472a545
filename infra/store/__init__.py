"""Logs in Postgres."""
