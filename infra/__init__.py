"""What touches the world: Postgres, time, secrets and live delivery."""
