"""Finds the roster in a file, a folder or a zip."""

import zipfile
import zlib
from functools import partial
from pathlib import Path, PurePosixPath

from ..domain.errors import UserError
from ..domain.progress import Progress, unwatched
from ..domain.roster import is_heading
from ..domain.spelling import word_key
from .limits import check_file_size
from .one_roster import Reader, check_has_roles, join_classic_sync, join_one_roster
from .tables import Recognise, Table, parse_table, read_table

_WANTED = "first_name / last_name / name"
_BESIDE_USERS = ("roles.csv", "orgs.csv", "manifest.csv")


def roster_table(path: Path, progress: Progress = unwatched) -> Table:
    if path.is_dir():
        files: dict[str, Reader] = {
            p.name.lower(): partial(read_table, p, progress=progress) for p in path.iterdir()
        }
        return _joined(files, path.name)
    if path.suffix.lower() != ".zip":
        table = read_table(path, is_heading, _WANTED, progress)
        is_users = path.name.lower() == "users.csv" and "sourcedid" in map(word_key, table.headings)
        if is_users and any(path.with_name(name).exists() for name in _BESIDE_USERS):
            return roster_table(path.parent, progress)
        return _alone(table)
    try:
        with zipfile.ZipFile(path) as archive:
            files = {}
            for part in archive.infolist():
                name = PurePosixPath(part.filename.replace("\\", "/")).name.lower()
                if name in files and name in ("users.csv", "student.csv"):
                    raise UserError("{file} holds more than one roster.", file=path.name)
                files[name] = partial(_unpacked, archive, part, progress)
            return _joined(files, path.name)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
        raise UserError("{file} is damaged or password-protected.", file=path.name) from error


def _unpacked(
    archive: zipfile.ZipFile,
    part: zipfile.ZipInfo,
    progress: Progress,
    known: Recognise,
    wanted: str,
) -> Table:
    check_file_size(part.file_size, part.filename)
    return parse_table(archive.read(part), part.filename, known, wanted, progress)


def _joined(files: dict[str, Reader], name: str) -> Table:
    if "users.csv" in files:
        return join_one_roster(files)
    if "student.csv" in files:
        return join_classic_sync(files, files["student.csv"](is_heading, _WANTED))
    tables = [n for n in files if n.endswith((".csv", ".xlsx", ".txt", ".text")) and n[0] != "."]
    if len(tables) != 1:
        raise UserError("{file} holds neither users.csv nor Student.csv.", file=name)
    return _alone(files[tables[0]](is_heading, _WANTED))


def _alone(table: Table) -> Table:
    check_has_roles(table.headings)
    return table
