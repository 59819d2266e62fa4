"""Takes the pictures in docs/images from the real window. The children are examples."""

import csv
import os
import tempfile
from datetime import date, timedelta
from pathlib import Path

import pypdfium2
from PySide6.QtCore import QEventLoop, QLocale, QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QFileDialog, QPushButton, QWidget

from caries_desktop.app import build_window
from caries_desktop.domain.child import Child
from caries_desktop.files.output import write_table
from caries_desktop.records.keys import new_key
from caries_desktop.services import safekeeping
from caries_desktop.services.assess import assess
from caries_desktop.services.demo import invented_pupils
from caries_desktop.services.roster import roster_row
from caries_desktop.services.visits import propose_visit, save_visit
from caries_desktop.ui.paper.output import save_pdf
from caries_desktop.ui.paper.sheet_page import sheet_page
from caries_desktop.ui.records.search import ChildSearch
from caries_desktop.ui.school.roster_step import RosterDialog
from caries_desktop.ui.sheet_screen import SheetScreen
from caries_desktop.ui.wizard.wizard import Wizard
from caries_desktop.ui.workspace import Workspace

DOCS = Path(__file__).parents[1] / "docs"


def main(home: Path) -> None:
    app = QApplication([])
    QLocale.setDefault(QLocale("en_US"))
    workspace = Workspace(home)
    workspace.change(clinic_name="Example Dental Clinic", clinic_contact="Call 555-0100")
    window = build_window(app, workspace)
    window.resize(1366, 697)
    window.show()
    with (DOCS / "example-answers.csv").open(encoding="utf-8") as stream:
        pupil = list(csv.DictReader(stream))[1]
    answers = {key: pupil[key] for key in workspace.pack.survey.by_id if pupil.get(key)}
    one_child(window, home, pupil["name"], answers)
    visits(window, workspace, answers)
    school(window, workspace)
    window.close()


def one_child(window: QWidget, home: Path, name: str, answers: dict[str, str]) -> None:
    wizard = window.findChild(Wizard)
    wizard.form.name = name
    wizard.form.replies = {key: answers[key] for key in ("age", "sugary_drinks", "sugary_snacks")}
    wizard.go_to(3, "late_sugar")
    shoot(window, "wizard")
    wizard.form.replies = answers
    wizard.finished.emit()
    shoot(window, "result")
    press(window, "Advice sheet")
    save_pdf([sheet_page(window.findChild(SheetScreen).sheet)], "letter", home / "sheet.pdf")
    bitmap = pypdfium2.PdfDocument(home / "sheet.pdf")[0].render(1.4, grayscale=True)
    layout = (bitmap.width, bitmap.height, bitmap.stride, QImage.Format.Format_Grayscale8)
    QImage(bytes(bitmap.buffer), *layout).save(str(DOCS / "images" / "sheet.png"))


def visits(window: QWidget, workspace: Workspace, answers: dict[str, str]) -> None:
    records = safekeeping.set_up(workspace.home, new_key("example passphrase"), "Example")
    born = date.today() - timedelta(days=8 * 366 + 250)
    child = Child(given_name="Example", family_name="Pupil", birth_date=born)
    key = records.add_child(child)
    settled = {"last_visit": "under_6_months", "unmet_need": "no", "visit_reason": "checkup"}
    clear = {"cavities": "no", "infection": "no", "white_spots": "no", "molars_sealed": "no"}
    for days_ago, changes, findings in (
        (182, {}, {"cavities": "yes", "plaque": "yes"}),
        (91, settled, {"recent_fillings": "yes", "plaque": "yes"}),
        (0, settled | {"sugary_drinks": "0", "brushing": "2"}, {"recent_fillings": "yes"}),
    ):
        survey, result = workspace.pack.survey, assess(workspace.pack, answers | changes)
        visit = propose_visit(result, survey, clear | findings, workspace.settings)
        save_visit(records, key, visit, survey, date.today() - timedelta(days=days_ago))
    workspace.session.adopt(records)
    press(window, "Dental visit")
    window.findChild(ChildSearch).picked.emit(key, child)
    shoot(window, "recall")
    press(window, "Findings and plan")
    press(window, "Care plan")
    shoot(window, "plan")


def school(window: QWidget, workspace: Workspace) -> None:
    roster = workspace.home / "roster.csv"
    rows = [roster_row(child) for child in invented_pupils(60)]
    rows[2][3], rows[5][0] = "2019-02-30", rows[4][0]  # two slips, to show how they are listed
    write_table(
        roster, ["Student ID", "First name", "Last name", "DOB", "Sex", "Grade", "Class"], rows
    )
    workspace.change(clinic_name="Example School")
    press(window, "School day")
    QFileDialog.getOpenFileName = lambda *_: (str(roster), "")
    press(window, "Import a roster file…")
    settle()
    shoot(window.findChild(RosterDialog), "school-roster")
    workspace.session.lock()
    press(window, "Try a demo school")
    press(window, "Screening")
    for key in ("Enter   Save, and next child", "1   Untreated decay"):
        press(window, key)
    shoot(window, "school-screening")
    press(window, "Summary")
    shoot(window, "school-summary")


def settle() -> None:
    loop = QEventLoop()
    QTimer.singleShot(1500, loop.quit)
    loop.exec()


def press(window: QWidget, text: str) -> None:
    settle()
    next(b for b in window.findChildren(QPushButton) if b.text() == text and b.isVisible()).click()


def shoot(window: QWidget, name: str) -> None:
    settle()
    window.grab().save(str(DOCS / "images" / f"{name}.png"))


if __name__ == "__main__":
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
