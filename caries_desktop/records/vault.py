"""The life of the records file: creating, opening, backing up, restoring and changing its key."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from ..domain.errors import UserError
from ..domain.progress import Progress, unwatched
from . import schema
from .connection import Connection, Damaged, WrongSecret, check_whole, claim, connect, plain_faults
from .copies import SUFFIX, Backups, Reason, pour, put_in_place, scratch_file, sweep
from .keys import Key, keys_for, salt_of
from .store import Records

FILE_NAME = "records" + SUFFIX


class Vault(Records):
    """Records that this program alone has open."""

    def __init__(self, folder: Path, key: Key, author: str, lock: Connection) -> None:
        path = folder / FILE_NAME
        self.key = key
        self.backups = backups_in(folder)
        self._lock = lock
        with ExitStack() as on_fault:
            connection = on_fault.enter_context(closing(connect(path, key)))
            if not schema.is_current(connection):
                self.backups.make(path, key, "update")
                schema.migrate(connection, schema.version_of(connection))
            super().__init__(connection, path, author)
            on_fault.pop_all()

    def back_up(self, reason: Reason = "daily", progress: Progress = unwatched) -> None:
        self.backups.make(self.path, self.key, reason, progress)

    def change_key(self, key: Key, progress: Progress = unwatched) -> None:
        """The automatic backups follow, so that the old passphrase opens nothing here.

        It can be cancelled until the records themselves have the new key.
        """
        old = self.key
        self.connection.close()
        with plain_faults(self.path.parent):
            try:
                _rewrite(self.path, old, key, progress)
                self.key = key
            finally:
                self.connection = connect(self.path, self.key)
        for backup in self.backups.listed():
            # One that is damaged, or was restored over, keeps the key that it has.
            with suppress(UserError), plain_faults(self.backups.folder):
                _rewrite(backup.path, old, key)

    def close(self) -> None:
        self.connection.close()
        self._lock.close()


def backups_in(folder: Path) -> Backups:
    return Backups(folder / "backups")


def create(folder: Path, key: Key, author: str) -> Vault:
    with _claimed(folder) as lock:
        if (folder / FILE_NAME).exists():
            raise UserError("There are records on this computer already. Unlock them instead.")
        with scratch_file(folder) as staged:
            with closing(connect(staged, key)) as connection:
                schema.migrate(connection, 0)
            put_in_place(staged, folder / FILE_NAME)
        return Vault(folder, key, author, lock)


def unlock(folder: Path, secret: str, author: str) -> Vault:
    with _claimed(folder) as lock:
        return Vault(folder, key_to(folder / FILE_NAME, secret), author, lock)


def restore(
    folder: Path, source: Path, secret: str, author: str, progress: Progress = unwatched
) -> Vault:
    """The file that is replaced goes among the backups, whatever state it is in."""
    path = folder / FILE_NAME
    with _claimed(folder) as lock, working_copy(source, secret, folder, progress) as (staged, key):
        if path.exists():
            kept = backups_in(folder).next_path("replaced")
            for ending in ("-journal", ""):  # an old journal would corrupt the restored file
                with suppress(FileNotFoundError):
                    Path(f"{path}{ending}").replace(f"{kept}{ending}")
        put_in_place(staged, path)
        return Vault(folder, key, author, lock)


@contextmanager
def working_copy(
    source: Path, secret: str | Key, folder: Path, progress: Progress
) -> Iterator[tuple[Path, Key]]:
    """A checked copy of `source` in the present format. `source` itself is never written."""
    with _blamed_on(source), plain_faults(source.parent):
        key = secret if isinstance(secret, Key) else key_to(source, secret)
        if key.salt != salt_of(source):
            raise WrongSecret("{file} has a passphrase of its own.", file=source.name)
    with plain_faults(folder), scratch_file(folder) as staged:
        pour(source, staged, progress)
        with _blamed_on(source), plain_faults(folder), closing(connect(staged, key)) as connection:
            version = schema.version_of(connection)
            check_whole(connection)
            schema.migrate(connection, version)
        yield staged, key


@contextmanager
def _blamed_on(source: Path) -> Iterator[None]:
    """The usual advice for damage, to restore a backup, would be wrong for sound records here."""
    try:
        yield
    except Damaged as damage:
        raise UserError(
            "{file} is damaged, so nothing was changed here. Try another copy.", file=source.name
        ) from damage


def key_to(path: Path, secret: str) -> Key:
    *others, last = keys_for(secret, salt_of(path))
    for key in others:
        with suppress(WrongSecret):
            connect(path, key).close()
            return key
    connect(path, last).close()
    return last


@contextmanager
def _claimed(folder: Path) -> Iterator[Connection]:
    """Keeps a second running copy out. The lock outlives the block unless the block fails."""
    with plain_faults(folder), ExitStack() as on_fault:
        folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.mkdir(mode=0o700, exist_ok=True)
        lock = on_fault.enter_context(closing(claim(folder / "in-use")))
        sweep(folder)
        sweep(backups_in(folder).folder)
        yield lock
        on_fault.pop_all()


def _rewrite(path: Path, old: Key, new: Key, progress: Progress = unwatched) -> None:
    with scratch_file(path.parent) as staged:
        with closing(connect(path, old)) as connection:
            version = schema.version_of(connection)
            check_whole(connection)
            progress(1, 3)
            connection.execute("PRAGMA foreign_keys = OFF")  # tables are copied one at a time
            connection.execute("ATTACH ? AS fresh KEY ?", (str(staged), new.literal))
            connection.execute("SELECT sqlcipher_export('fresh')")
            connection.execute(f"PRAGMA fresh.application_id = {schema.APPLICATION_ID}")
            connection.execute(f"PRAGMA fresh.user_version = {version}")
        progress(2, 3)
        put_in_place(staged, path)
