import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pandas as pd
import pytest

from caries_desktop.training.cli import main
from support.training_data import xpt

TABLE = xpt(pd.DataFrame({"SEQN": range(1, 301), **{f"V{n}": 1.0 for n in range(11)}}))
FIRST = "/2017/DataFiles/P_DEMO.xpt"


class Mirror(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        wanted = self.headers["Range"]
        server.requests.append((self.path, wanted))
        start = int(wanted[len("bytes=") : -1]) if wanted and server.resumes else 0
        body = server.body[start:]
        self.send_response(416 if not body else 206 if start else server.status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[: server.cuts.pop()] if server.cuts else body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Mirror) as server:
        vars(server).update(requests=[], cuts=[], body=TABLE, status=200, resumes=True)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.fixture
def fetch(server, tmp_path):
    source = f"http://127.0.0.1:{server.server_port}"
    return lambda: main(
        ["fetch", "--out", str(tmp_path), "--source", source, "--cycles", "2017-2020"]
    )


def test_fetches_each_table_once_with_progress(fetch, server, tmp_path, capsys):
    assert fetch() == 0
    assert server.requests[0] == (FIRST, None)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [TABLE] * 10
    assert "P_DEMO.xpt: 100%" in capsys.readouterr().err
    assert fetch() == 0
    assert len(server.requests) == 10


@pytest.mark.parametrize("resumes", [True, False])
def test_a_later_run_finishes_a_broken_download(fetch, server, tmp_path, capsys, resumes):
    server.cuts, server.resumes = [1000] * 3, resumes
    assert fetch() == 2
    assert "run the command again to resume" in capsys.readouterr().err
    assert not (tmp_path / "P_DEMO.xpt").exists()
    assert fetch() == 0
    assert server.requests[3] == (FIRST, "bytes=3000-" if resumes else "bytes=1000-")
    assert (tmp_path / "P_DEMO.xpt").read_bytes() == TABLE


@pytest.mark.parametrize("body", [b"<html>Page not found</html>", TABLE[:-7], TABLE[:400]])
def test_refuses_what_is_not_a_whole_table(fetch, server, tmp_path, capsys, body):
    server.body = body
    assert fetch() == 2
    assert "P_DEMO.xpt sent something other than" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_replaces_a_saved_error_page_and_a_stale_part(fetch, tmp_path):
    (tmp_path / "P_DEMO.xpt").write_text("<html>Moved</html>")
    (tmp_path / "P_DEMO.xpt.part").write_bytes(TABLE * 2)
    assert fetch() == 0
    assert (tmp_path / "P_DEMO.xpt").read_bytes() == TABLE


def test_names_a_missing_table(fetch, server, capsys):
    server.status = 404
    assert fetch() == 2
    assert f"{FIRST} answered 404" in capsys.readouterr().err
