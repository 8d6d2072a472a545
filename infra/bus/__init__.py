"""Valkey or Redis, which can carry news between processes in place of Postgres's NOTIFY."""
