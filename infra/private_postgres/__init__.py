"""A Postgres server that Bobing runs itself when no database URL is given."""

from infra.private_postgres.folders import default_data_dir
from infra.private_postgres.programs import find_programs
from infra.private_postgres.sharing import private_postgres

__all__ = ["default_data_dir", "find_programs", "private_postgres"]
