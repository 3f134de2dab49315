import pytest

from infosift.files import ReadOptions, read_file


@pytest.fixture
def read(tmp_path):
    def read(content, target=None, name="table.csv", **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_file(path, target, ReadOptions(**options))

    return read
