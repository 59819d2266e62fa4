from contextlib import closing

import pytest

from caries_desktop.domain.child import Child
from caries_desktop.domain.errors import UserError
from caries_desktop.domain.progress import Cancelled, unwatched
from caries_desktop.records.keys import new_key
from caries_desktop.records.merge import merge
from caries_desktop.services import safekeeping as keeping
from support.school import PASSPHRASE

PAGE = 4096
NEW = "another passphrase"


def overwrite(path, at, content):
    with path.open("r+b") as stream:
        stream.seek(at)
        stream.write(content)


def lose_a_write(records):
    """The children's first page goes back to an earlier version, whose signature is sound."""
    earlier = records.path.read_bytes()[PAGE : 2 * PAGE]
    for number in range(60):
        records.add_child(Child(given_name=f"Invented {number}"))
    overwrite(records.path, PAGE, earlier)


DAMAGE = {
    "a lost write": lose_a_write,
    "the salt": lambda records: overwrite(records.path, 0, bytes(16)),
    "emptied": lambda records: records.path.write_bytes(b""),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_while_unlocked_never_displaces_the_days_backup(records, damage):
    records.back_up()
    (sound,) = records.backups.listed()
    DAMAGE[damage](records)
    with pytest.raises(UserError, match="damaged"):
        records.back_up()
    assert records.backups.listed() == [sound]


def test_a_damaged_backup_does_not_halt_a_change_of_passphrase(records, home):
    records.back_up("import")
    records.back_up("merge")
    newer, older = records.backups.listed()
    overwrite(newer.path, 5 * PAGE, bytes(PAGE))
    keeping.change_passphrase(records, new_key(NEW))
    records.close()
    with closing(keeping.restore(home, older.path, NEW, "x")) as restored:
        assert len(restored.children()) == 25


def test_a_cancelled_change_keeps_the_old_passphrase(records, home):
    def cancel(done, total):
        if done == total - 1:
            raise Cancelled

    with pytest.raises(Cancelled):
        keeping.change_passphrase(records, new_key(NEW), cancel)
    assert len(records.children()) == 25
    records.close()
    keeping.unlock(home, PASSPHRASE, "x").close()


def test_saving_after_a_damaged_page_blames_the_damage(records, home):
    records.close()
    overwrite(records.path, PAGE + 99, b"damage")
    with closing(keeping.unlock(home, PASSPHRASE, "x")) as damaged:
        for attempt in (damaged.children, lambda: damaged.prefer(dentists="Invented")):
            with pytest.raises(UserError, match="damaged"):
                attempt()


@pytest.mark.parametrize("length", [PAGE + 99, 3 * PAGE])
def test_a_damaged_file_to_merge_is_blamed_and_not_the_records_here(records, tmp_path, length):
    (cut := tmp_path / "cut.caries").write_bytes(records.path.read_bytes()[:length])
    with pytest.raises(UserError, match=r"cut\.caries is damaged, so nothing was changed"):
        merge(records, cut, PASSPHRASE, unwatched)
