"""Running a module of this package as a process of its own."""

import subprocess
import sys
from pathlib import Path
from typing import Any


def start_module(name: str, *arguments: object, **options: Any) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-m", f"{__package__}.{name}", *map(str, arguments)],
        # `-m` imports from the working directory, and the user's may hold another `infra`.
        cwd=Path(__file__).parents[2],
        **options,
    )
