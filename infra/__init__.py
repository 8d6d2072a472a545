"""Everything with side effects: Postgres, time, secrets and live delivery."""
