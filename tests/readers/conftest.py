import pytest


@pytest.fixture
def saved(tmp_path):
    """Write text, in which "/" between spaces stands for a new line, and return the path."""

    def save(text, name="league.csv", encoding="utf-8"):
        path = tmp_path / name
        path.write_bytes(text.replace(" / ", "\n").encode(encoding))
        return path

    return save
