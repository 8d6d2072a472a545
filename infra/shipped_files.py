"""The top-level folders that the wheel carries inside this package."""

from pathlib import Path
from typing import Literal


def shipped(folder: Literal["alembic", "openapi"]) -> Path:
    package = Path(__file__).parent
    in_wheel = package / "shipped" / folder
    return in_wheel if in_wheel.is_dir() else package.parent / folder
