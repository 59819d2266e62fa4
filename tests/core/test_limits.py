import io
import os
import subprocess
import sys
import zipfile

import pytest

from caries_desktop.files.output import write_table

MEMORY_CAP_MB = 500
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the cap is set as Linux does it")


def archive(parts):
    with zipfile.ZipFile(
        stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as zipped:
        for name, content in parts.items():
            zipped.writestr(name, content)
    return stream.getvalue()


def workbook(folder, rows):
    """A sound workbook, with `rows` put after its own two."""
    write_table(folder / "sound.xlsx", ["name", "age"], [["Example", 7]])
    with zipfile.ZipFile(folder / "sound.xlsx") as sound:
        parts = {name: sound.read(name) for name in sound.namelist()}
    end = b"</sheetData>"
    return archive({name: part.replace(end, rows + end) for name, part in parts.items()})


HEADINGS = b"name,age\n"
WIDE = b",ab" * 990 + b"\n"
VALUE = b"<c><v>7</v></c>"
TOO_LARGE = {
    "50 MB": lambda _: HEADINGS + b"x" * 51 * 2**20,
    "200,000 rows": lambda _: HEADINGS + b"Example,7\n" * 4_000_000,
    "empty: 6,000,000 cells": lambda _: HEADINGS + b"\n" * 2**25,
    "full: 6,000,000 cells": lambda _: (b"name,age" + WIDE) + (b"Example,7" + WIDE) * 15_000,
    "1,000,000 characters": lambda _: HEADINGS + b"," * 45_000_000,
    "1,000 columns": lambda _: HEADINGS + b"Example,7" + b",x" * 400_000,
    "250 MB": lambda at: workbook(at, b" " * 251 * 2**20),
    "xlsx: 200,000 rows": lambda folder: workbook(
        folder, b"<row>%s</row>" % (VALUE * 20) * 250_000
    ),
    "xlsx: 6,000,000 cells": lambda folder: workbook(
        folder, b"<row>%s</row>" % (VALUE * 900) * 7_000
    ),
    "xlsx: 10,000 characters": lambda folder: workbook(
        folder, b'<row><c t="str"><v>%s</v></c></row>' % (b"x" * 200 * 2**20)
    ),
}


def capped(*words):
    def cap():
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP_MB * 2**20,) * 2)

    command = [sys.executable, "-m", "caries_desktop", *map(str, words)]
    alone = os.environ | {"OPENBLAS_NUM_THREADS": "1"}  # each thread reserves memory of its own
    return subprocess.run(command, capture_output=True, text=True, preexec_fn=cap, env=alone)


@pytest.mark.parametrize("limit", TOO_LARGE)
def test_a_table_past_a_limit_is_refused_under_a_memory_cap(tmp_path, limit):
    (file := tmp_path / "large").write_bytes(TOO_LARGE[limit](tmp_path))
    for words in (["score", file, "--out", tmp_path / "out.csv"], ["roster", file]):
        done = capped(*words)
        assert done.returncode == 2
        assert done.stderr.endswith(f"the limit of {limit.split(': ')[-1]}.\n")
    assert not (tmp_path / "out.csv").exists()
    file.unlink()


def test_a_zipped_roster_that_unpacks_past_the_limit_is_refused(tmp_path):
    (file := tmp_path / "roster.zip").write_bytes(archive({"users.csv": bytes(60 * 2**20)}))
    assert capped("roster", file).stderr == "users.csv is larger than the limit of 50 MB.\n"


def test_the_most_rows_fit_under_the_cap_even_if_all_are_refused(tmp_path):
    (file := tmp_path / "in.csv").write_text("age,brushing,sex\n" + "7,twice,2\n" * 200_000)
    done = capped("score", file, "--out", tmp_path / "out.csv")
    assert (done.returncode, done.stderr.count("refused")) == (1, 200_000)
