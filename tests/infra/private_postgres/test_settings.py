from infra.private_postgres import private_postgres
from tests.postgres import query, reachable_folder


def test_its_shared_memory_is_in_files_that_a_logout_does_not_remove():
    with reachable_folder() as folder, private_postgres(folder / "data") as url:
        assert query(url, "SHOW dynamic_shared_memory_type") == "mmap"
