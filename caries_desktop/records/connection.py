"""Opens SQLCipher files, and tells a full disk or a damaged file from a bug of ours."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias

import sqlcipher3

from ..domain.errors import UserError
from .keys import Key

Connection: TypeAlias = Any  # sqlcipher3 has no type annotations

_SETTINGS = (
    "PRAGMA synchronous = EXTRA",  # a commit returns only once it is on the disk
    "PRAGMA fullfsync = ON",  # which macOS does only when asked
    "PRAGMA secure_delete = ON",
    "PRAGMA temp_store = MEMORY",  # temporary files would not be encrypted
    "PRAGMA foreign_keys = ON",
)
# sqlcipher_export passes on a fault's text, but not its code.
_EXPORT_FAULTS = {"database or disk is full": "FULL", "disk I/O error": "IOERR"}


class WrongSecret(UserError):
    pass


class ReadOnly(UserError):
    pass


class Damaged(UserError):
    def __init__(self) -> None:
        super().__init__("The records file is damaged. Restore a backup.")


def connect(path: Path, key: Key) -> Connection:
    connection = sqlcipher3.connect(str(path), isolation_level=None, check_same_thread=False)
    try:
        # Plain SQLite accepts a key, ignores it, and writes in the clear.
        if not connection.execute("PRAGMA cipher_version").fetchone():
            raise UserError("This installation cannot encrypt. Install the program again.")
        connection.execute("PRAGMA cipher_log_level = NONE")
        # Holds the format, for attached files too, if a later SQLCipher changes its defaults.
        connection.execute("PRAGMA cipher_default_compatibility = 4")
        connection.execute(f'PRAGMA key = "{key.literal}"')
        connection.execute("PRAGMA user_version")  # a wrong key fails only at the first read
        for setting in _SETTINGS:
            connection.execute(setting)
    except BaseException as error:
        connection.close()
        if _code(error) == "NOTADB":
            raise WrongSecret(
                "That passphrase or recovery key does not open {file}. If you are sure of it, "
                "the file is damaged or is not a records file.",
                file=path.name,
            ) from error
        raise
    return connection


def check_whole(connection: Connection) -> None:
    """Checks every page's signature, and then the structure: an outdated page is signed too."""
    if connection.execute("PRAGMA cipher_integrity_check").fetchall():
        raise Damaged
    if connection.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
        raise Damaged


def claim(path: Path) -> Connection:
    """A lock that lasts until it is closed, or until the program ends in any way."""
    if not path.exists():  # closing a file would drop a lock that this process holds on it
        path.touch(0o600)
    lock = sqlcipher3.connect(str(path), isolation_level=None, timeout=0, check_same_thread=False)
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except BaseException:
        lock.close()
        raise
    return lock


@contextmanager
def plain_faults(folder: Path) -> Iterator[None]:
    """Turns what the disk or the file can do wrong into a sentence."""
    try:
        yield
    except (sqlcipher3.Error, OSError) as error:
        if fault := _fault(_code(error), folder):
            raise fault from error
        raise


def _code(error: BaseException) -> str:
    if isinstance(error, OSError):
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            return "FULL"
        return "READONLY" if error.errno in (errno.EROFS, errno.EACCES, errno.EPERM) else "IOERR"
    code = str(getattr(error, "sqlite_errorname", "_")).split("_")[1]
    return _EXPORT_FAULTS.get(str(error), code)


def _fault(code: str, folder: Path) -> UserError | None:
    match code:
        case "FULL":
            return UserError(
                "The disk that holds {folder} is full, so this was not saved. Earlier entries "
                "are safe. Free some space and try again.",
                folder=folder,
            )
        case "READONLY" | "CANTOPEN" | "PERM":
            return ReadOnly(
                "The folder {folder} is read-only or closed to you, so nothing was changed.",
                folder=folder,
            )
        case "IOERR":
            return UserError(
                "The disk that holds {folder} is full, unplugged or faulty, so this was not "
                "saved. Earlier entries are safe.",
                folder=folder,
            )
        case "BUSY" | "LOCKED":
            return UserError("The records are open in another window. Lock or close that first.")
        case "CORRUPT" | "NOTADB":
            return Damaged()
    return None
