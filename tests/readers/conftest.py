import pytest


@pytest.fixture
def saved(tmp_path):
    """Write text, in which "/" between spaces stands for a new line, and return the path."""

    def save(text, name="league.csv", encoding="utf-8"):
        path = tmp_path / name
        path.write_bytes(text.replace(" / ", "\n").encode(encoding))
        return path

    return save


@pytest.fixture
def summary():
    """Write a reading on one line: "a>b c=d" for matches, or "Ann 3/10, Bo 1/4" for batting."""

    def write(table):
        rows = table.iloc[:, :3].to_numpy()
        if "hits" in table:
            return ", ".join(f"{name} {hits}/{at_bats}" for name, hits, at_bats in rows)
        return " ".join(f"{a}{'=' if drawn else '>'}{b}" for a, b, drawn in rows)

    return write


@pytest.fixture
def follow(summary):
    """Expect an error, and paste each line of its advice into the call. Return what each reads."""

    def run(read, source, message="", **options):
        with pytest.raises(ValueError, match=message or None) as error:
            read(source, **options)
        lines = [line for line in str(error.value).splitlines() if line.startswith("    ")]
        advice = [line.split("  # ")[0].strip() for line in lines]
        return {text: summary(read(source, **options | eval(f"dict({text})"))) for text in advice}

    return run
