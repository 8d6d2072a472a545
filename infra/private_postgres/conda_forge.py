"""Install conda-forge's Postgres: `python -m infra.private_postgres.conda_forge MAJOR PREFIX`.

It runs as a process of its own, so that Ctrl-C ends a slow download at once and the service
never loads rattler. The progress bars go to stderr, and the cause of a failure to stdout.
"""

import asyncio
import shutil
import signal
import sys
from pathlib import Path

import rattler


async def install(major: int, prefix: Path) -> None:
    scratch = prefix / "scratch"
    packages = await rattler.solve(
        ["conda-forge"],
        [f"postgresql {major}.*"],
        gateway=rattler.Gateway(cache_dir=scratch / "index", show_progress=True),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(packages, prefix, cache_dir=scratch / "packages", show_progress=True)
    shutil.rmtree(scratch, ignore_errors=True)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        asyncio.run(install(int(sys.argv[1]), Path(sys.argv[2])))
    except Exception as error:  # rattler's errors have no common base class.
        print(error)
        sys.exit(1)
