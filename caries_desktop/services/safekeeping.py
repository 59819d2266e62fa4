"""Setting up, opening, locking, backing up and restoring the records."""

from contextlib import closing, suppress
from datetime import date
from pathlib import Path

from ..domain.child import Child
from ..domain.errors import UserError
from ..domain.progress import Progress, unwatched
from ..files.output import check_destination
from ..records import vault
from ..records.copies import SUFFIX, Backup, copy_checked
from ..records.keys import Key, new_key
from ..records.vault import Vault

_LIKELY_DAYS_SINCE_USE = range(-1, 500)  # another laptop may be in another time zone


def records_folder(home: Path) -> Path:
    return home / "records"


def records_exist(home: Path) -> bool:
    return (records_folder(home) / vault.FILE_NAME).exists()


def automatic_backups(home: Path) -> list[Backup]:
    return vault.backups_in(records_folder(home)).listed()


def set_up(home: Path, key: Key, author: str) -> Vault:
    return _entered(vault.create(records_folder(home), key, author), "set_up")


def unlock(home: Path, secret: str, author: str) -> Vault:
    """`secret` is the passphrase or the recovery key."""
    return _entered(vault.unlock(records_folder(home), secret, author), "unlocked")


def restore(
    home: Path, source: Path, secret: str, author: str, progress: Progress = unwatched
) -> Vault:
    records = vault.restore(records_folder(home), source, secret, author, progress)
    return _entered(records, "restored")


def _entered(records: Vault, action: str) -> Vault:
    with suppress(UserError):  # on a full disk, the records can still be read and backed up
        records.log(action)
    return records


def check_clock(records: Vault) -> None:
    """A failed battery puts the date back, and a slip in setting it can put it years ahead."""
    last, today = records.last_entered(), date.today()
    if last and (today - last).days not in _LIKELY_DAYS_SINCE_USE:
        raise UserError(
            "This computer's date is {today}, and the last entry was made on {last}. Ages and due "
            "dates depend on the date, so check it before you go on.",
            today=today,
            last=last,
        )


def back_up_daily(records: Vault) -> None:
    if not records.backups.has_daily(date.today()):
        records.back_up()


def lock(records: Vault) -> None:
    """Brings today's backup up to date first."""
    with closing(records):
        records.back_up()


def back_up_to(records: Vault, path: Path, progress: Progress = unwatched) -> None:
    check_destination(path, (SUFFIX,), records.path)
    copy_checked(records.path, path, records.key, progress)
    with suppress(UserError):  # a full disk is just when a copy elsewhere must succeed
        records.log("backed_up")


def renew_backups(records: Vault, progress: Progress = unwatched) -> None:
    """Replaces the automatic backups with one of the records as they are now."""
    records.back_up("daily", progress)
    for backup in records.backups.listed()[1:]:
        backup.path.unlink()
        Path(f"{backup.path}-journal").unlink(missing_ok=True)
    records.log("renewed_backups")


def change_passphrase(records: Vault, key: Key, progress: Progress = unwatched) -> None:
    records.change_key(key, progress)
    records.log("changed_passphrase")


def check_encryption(folder: Path) -> None:
    """For the self-test: creates records in an empty folder, and reopens them with each secret."""
    passphrase, child = "a passphrase for the self-test", Child(given_name="Invented")
    key = new_key(passphrase)
    with closing(set_up(folder, key, "self-test")) as records:
        stored = records.add_child(child)
    if child.given_name.encode() in records.path.read_bytes():
        raise UserError("This installation cannot encrypt. Install the program again.")
    for secret in (passphrase, key.recovery_key):
        with closing(unlock(folder, secret, "self-test")) as records:
            if records.child(stored) != child:
                raise UserError("The records did not give back what was saved.")
