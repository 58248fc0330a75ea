"""The download, against a server of our own on the loopback address."""

import hashlib
import io
import logging
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pooch
import pytest

from helpers import cli, datasets
from helpers.datasets import download
from helpers.notices import tennis_season

GOOD = b"a stand-in for the tennis file " * 100


@pytest.fixture
def serve(tmp_path, monkeypatch):
    """Point the sources at named behaviours of the server. Returns the list of requests made."""
    asked, finished = [], threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            kind = self.path.strip("/")
            asked.append(kind)
            if kind == "hang":
                finished.wait()
                return
            self.send_response(404 if kind == "gone" else 200)
            self.send_header("Content-Length", str(len(GOOD)))
            self.end_headers()
            self.wfile.write({"cut": GOOD[:99], "wrong": GOOD[::-1]}.get(kind, GOOD))

        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    monkeypatch.delenv(download.FOLDER_VARIABLE)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(pooch, "os_cache", lambda name: tmp_path / name)
    monkeypatch.setattr(download, "REGISTRY", {})

    def sources(*kinds, name=download.TENNIS):
        urls = tuple(f"http://127.0.0.1:{server.server_port}/{kind}" for kind in kinds)
        download.REGISTRY[name] = download.Remote(name, hashlib.sha256(GOOD).hexdigest(), urls)
        return asked

    yield sources
    finished.set()
    server.shutdown()
    server.server_close()


def test_sources_are_tried_until_one_matches_and_then_never_again(serve):
    asked = serve("gone", "cut", "wrong", "good", "spare")
    assert download.fetch(download.TENNIS).read_bytes() == GOOD
    assert download.fetch(download.TENNIS).read_bytes() == GOOD
    assert asked == ["gone", "cut", "wrong", "good"]


def test_a_bad_download_is_never_cached(serve):
    serve("cut", "wrong", "gone")
    with pytest.raises(datasets.DataUnavailableError) as error:
        datasets.atp_2011()
    assert f"save it as {download.folder() / download.TENNIS}" in str(error.value)
    assert list(download.folder().iterdir()) == []


def test_a_source_that_hangs_does_not_hold_up_the_next(serve, monkeypatch):
    monkeypatch.setattr(download, "PATIENCE", 1)
    serve("hang", "good")
    assert download.fetch(download.TENNIS).read_bytes() == GOOD


def test_we_give_up_on_sources_that_hang(serve, monkeypatch):
    monkeypatch.setattr(download, "PATIENCE", 0.3)
    serve("hang")
    with pytest.raises(datasets.DataUnavailableError, match="online"):
        download.fetch(download.TENNIS)


def test_a_damaged_cache_is_replaced(serve):
    serve("good")
    download.fetch(download.TENNIS).write_bytes(b"oops")
    assert download.fetch(download.TENNIS).read_bytes() == GOOD


def test_a_named_folder_is_the_only_source(serve, tmp_path, monkeypatch):
    asked = serve("good")
    monkeypatch.setenv(download.FOLDER_VARIABLE, str(tmp_path))
    with pytest.raises(datasets.DataUnavailableError, match="is missing"):
        download.fetch(download.TENNIS)
    (tmp_path / download.TENNIS).write_bytes(b"mine")
    with pytest.raises(datasets.DataUnavailableError, match="damaged"):
        download.fetch(download.TENNIS)
    assert (tmp_path / download.TENNIS).read_bytes() == b"mine"
    (tmp_path / download.TENNIS).write_bytes(GOOD)
    assert download.fetch(download.TENNIS) == tmp_path / download.TENNIS
    assert asked == []


def test_lessons_announce_the_practice_season(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv(download.FOLDER_VARIABLE, str(tmp_path))
    matches, real = tennis_season()
    assert not real
    assert matches.equals(datasets.practice_season())
    assert "NOT THE REAL 2011 SEASON" in capsys.readouterr().out


def test_pooch_says_nothing(serve, monkeypatch):
    said = io.StringIO()
    monkeypatch.setattr(pooch.get_logger(), "handlers", [logging.StreamHandler(said)])
    serve("wrong", "good")
    download.fetch(download.TENNIS)
    pooch.get_logger().info("to others, it still speaks")
    assert said.getvalue() == "to others, it still speaks\n"


def test_an_unusable_cache_is_not_blamed_on_the_network(serve):
    serve("good")
    download.folder().write_bytes(b"a file, where the folder should be")
    with pytest.raises(datasets.DataUnavailableError, match="cannot be kept in") as error:
        download.fetch(download.TENNIS)
    assert "online" not in str(error.value)


def test_the_fetch_command_gets_every_file_that_it_can(serve, capsys):
    serve("gone", name="lost.csv")
    serve("good")
    serve("good", name="second.csv")
    assert cli.main(["fetch"]) == 1
    assert [path.read_bytes() for path in download.folder().iterdir()] == [GOOD, GOOD]
    printed = capsys.readouterr()
    assert str(download.folder() / "second.csv") in printed.out
    assert "lost.csv is missing" in printed.err
    del download.REGISTRY["lost.csv"]
    assert cli.main(["fetch"]) == 0
