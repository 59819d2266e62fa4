"""An invented school, in records of its own that nothing can open again."""

import random
import secrets
import shutil
import tempfile
from datetime import date, timedelta
from pathlib import Path

from ..domain.child import Child
from ..domain.findings import Findings
from ..domain.progress import Progress, unwatched, watched
from ..domain.school import Consent, Screening
from ..domain.settings import Settings
from ..domain.survey import Item
from ..inference.pack import Pack
from ..records.keys import new_key
from ..records.vault import Vault, create
from .questionnaires import enter_forms

_GIRLS = ("Ada", "Bea", "Cleo", "Dara", "Elsa", "Fay", "Gia", "Hana", "Inés", "June", "Kira")
_BOYS = ("Abel", "Ben", "Cal", "Dev", "Eli", "Finn", "Gus", "Hugo", "Iván", "Jun", "Kai")
_FAMILIES = ("Demo", "Example", "Invented", "Madeup", "Pretend", "Sample", "Ejemplo")
_CLASS_SIZE = 25
_SCHOOL_SIZE = 300


def demo_school(home: Path, pack: Pack, progress: Progress = unwatched) -> Vault:
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    for earlier in home.glob("demo-*"):
        shutil.rmtree(earlier, ignore_errors=True)
    folder = Path(tempfile.mkdtemp(dir=home, prefix="demo-"))
    records = create(folder, new_key(secrets.token_hex()), "Demo")
    try:
        records.prefer(dentists="Invented Dental Clinic, 1 Example Street, 555-0100")
        pupils = invented_pupils(_SCHOOL_SIZE)
        invent_day(records, {records.add_child(c, False): c for c in pupils}, pack, progress)
    except BaseException:
        records.close()
        raise
    return records


def invented_pupils(count: int) -> list[Child]:
    chance, pupils = random.Random(1), []
    for number in range(count):
        school, seat = divmod(number, _SCHOOL_SIZE)
        grade, room = divmod(seat // _CLASS_SIZE, 4)
        girl, family = chance.random() < 0.5, chance.choice(_FAMILIES)
        pupils.append(
            Child(
                given_name=chance.choice(_GIRLS if girl else _BOYS),
                family_name=family,
                birth_date=date.today() - timedelta(365 * (grade + 6) + chance.randrange(9, 360)),
                sex="female" if girl else "male",
                language="es" if family == "Ejemplo" else "en",
                pupil_id=f"{number + 1:06}",
                school=f"Demo School {school + 1}" if school else "Demo School",
                grade=str(grade + 1),
                class_name=f"{grade + 1}{'ABCD'[room]}",
            )
        )
    return pupils


def invent_day(
    records: Vault, pupils: dict[int, Child], pack: Pack, progress: Progress = unwatched
) -> None:
    """Most forms are back, and every class but 1A was screened some weeks ago."""
    chance, forms = random.Random(2), {}
    asked = [i for i in pack.survey.items if i.choices and i.kind in ("background", "habit")]
    with records.transaction():
        for key in watched(list(pupils), progress):
            agreed = chance.random() < 0.95
            records.add(key, Consent(agreed), logged=False)
            if chance.random() < 0.7:
                forms[key] = {item.id: _answer(item, chance) for item in asked}
            if agreed and pupils[key].class_name != "1A":
                decay, treated, sealed = (chance.random() < rate for rate in (0.22, 0.35, 0.3))
                urgent = chance.random() < 0.15
                found = Findings(
                    decay, treated, sealed, "none" if not decay else "urgent" if urgent else "early"
                )
                day = date.today() - timedelta(chance.choice((20, 50)))
                records.add(key, Screening(found), day, logged=False)
        enter_forms(records, forms, pack, Settings(), progress)


def _answer(item: Item, chance: random.Random) -> str:
    """Most families give the healthy answer, which a survey lists first."""
    if chance.random() < 0.4:
        return chance.choice(item.choices).value
    return item.recommended_at(None) if item.habit else item.choices[0].value
