"""Install uv into a folder, with nothing but Python: `python3 scripts/get_uv.py .tools`."""

import hashlib
import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import urlopen

UV = "uv==0.13.15"
PIP_URL = (
    "https://files.pythonhosted.org/packages/"
    "b7/3f/945ef7ab14dc4f9d7f40288d2df998d1837ee0888ec3659c813487572faa/pip-25.2-py3-none-any.whl"
)
PIP_SHA256 = "6d67a2b4e7f14d8b31b8b52648866fa717f45a1eb70e83002f4331d07e953717"
PIP_SETTINGS = {
    "PIP_DISABLE_PIP_VERSION_CHECK": "1",
    "PIP_REQUIRE_VIRTUALENV": "0",
    "PIP_ROOT_USER_ACTION": "ignore",
}


def pip_command(scratch: Path) -> list[str]:
    if find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    # Debian's Python comes without pip or ensurepip, but pip can run straight from its wheel.
    try:
        with urlopen(PIP_URL, timeout=60) as reply:
            content = reply.read()
    except OSError as error:
        sys.exit(f"Could not download pip ({error}). Install uv yourself and try again.")
    if hashlib.sha256(content).hexdigest() != PIP_SHA256:
        sys.exit("The download of pip has the wrong checksum. Install uv yourself and try again.")
    wheel = scratch / "pip.whl"
    wheel.write_bytes(content)
    return [sys.executable, str(wheel / "pip")]


def install_uv(folder: str) -> int:
    print(f"uv was not found, so it is being installed in {folder}/", file=sys.stderr)
    # With --target, pip leaves the system alone and PEP 668 has no objection.
    options = ["--quiet", "--upgrade", "--no-user", "--only-binary=:all:", "--target", folder]
    with TemporaryDirectory() as scratch:
        pip = pip_command(Path(scratch))
        return subprocess.call([*pip, "install", *options, UV], env=os.environ | PIP_SETTINGS)


if __name__ == "__main__":
    sys.exit(install_uv(sys.argv[1]))
