"""What has been released is never edited, as databases and exports in use depend on it."""

from hashlib import sha256
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_released_files_and_migrations_are_unchanged():
    lines = Path(__file__).with_name("SHA256SUMS").read_text().splitlines()
    frozen = {name: digest for digest, name in map(str.split, lines)}
    # A new migration is frozen once it is released, but these folders take no new file.
    folders = [ROOT / "tests/released" / x for x in ("v1", "v2", "v1-recorded", "v2-recorded")]
    files = [file for folder in folders for file in folder.rglob("[!.]*") if file.is_file()]
    files += (ROOT / "alembic/versions").glob("000[12]_*.py")

    found = {x.relative_to(ROOT).as_posix(): sha256(x.read_bytes()).hexdigest() for x in files}

    assert found == frozen
