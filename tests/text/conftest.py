import pytest

from lablib import text


@pytest.fixture
def read(tmp_path):
    def write_and_read(name, content, **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return list(text.read(tmp_path / name, **options))

    return write_and_read
