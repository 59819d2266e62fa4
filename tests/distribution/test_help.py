import subprocess
import sys

import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QListWidget, QPlainTextEdit

from caries_desktop import __version__
from caries_desktop.domain.shipped import docs_folder
from caries_desktop.ui.help import screen
from caries_desktop.ui.help.guides import guides, pictures
from caries_desktop.ui.help.reader import Reader
from support.driving import click, messages, press, visible, words_on


@pytest.fixture
def reader(window, tmp_path, monkeypatch):
    QImage(3000, 300, QImage.Format.Format_RGB32).save(str(tmp_path / "wide.png"))
    (tmp_path / "user-guide.md").write_text("# Start\n\n![A picture](wide.png)\n")
    filler = "Some words.\n\n" * 80
    (tmp_path / "guidance.md").write_text(f"# Advice\n\n{filler}## Brushing, daily\n\n{filler}")
    monkeypatch.setattr(screen, "docs_folder", lambda: tmp_path)
    press(Qt.Key.Key_F1)
    (shown,) = visible(window, Reader)
    return shown


def test_every_guide_opens_and_has_its_pictures(window):
    press(Qt.Key.Key_F1)
    shipped = guides(docs_folder())
    assert shipped
    for page, title in shipped.items():
        click(window.findChild(screen.HelpScreen), title)
        (shown,) = visible(window, Reader)
        assert page.read_text(encoding="utf-8").splitlines()[0][2:] in shown.toPlainText()
        assert shown.horizontalScrollBar().maximum() == 0
        for picture in pictures(page):  # the wheel and the frozen Qt take only these
            assert picture.match("*.png")
            assert picture.is_relative_to(docs_folder() / "images")
            assert not QImage(str(picture)).isNull()


def test_a_wide_picture_is_shrunk_to_fit(reader):
    assert 400 < reader.document().idealWidth() <= reader.viewport().width()


def test_a_link_leads_to_its_section_of_another_guide(window, reader):
    reader.anchorClicked.emit(QUrl("guidance.md#brushing-daily"))
    (shown,) = visible(window, Reader)
    QApplication.processEvents()
    assert shown.textCursor().block().text() == "Brushing, daily"
    assert 0 <= shown.cursorRect().top() < 60


def test_a_web_link_is_shown_and_not_opened(window, reader):
    reader.anchorClicked.emit(QUrl("https://example.invalid/guidance.md"))
    (message,) = messages(window)
    assert message.endswith("https://example.invalid/guidance.md")
    assert visible(window, Reader) == [reader]


def test_about_gives_the_version_and_licences(window):
    click(window, "Help")
    click(window, "About")
    assert f"Version {__version__}" in words_on(window)
    (parts,), (text,) = visible(window, QListWidget), visible(window, QPlainTextEdit)
    parts.setCurrentItem(*parts.findItems("Qt", Qt.MatchFlag.MatchExactly))
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in text.toPlainText()


@pytest.mark.parametrize(
    ("damaged", "verdict", "count"),
    [(False, "Everything works.", "4 of 4"), (True, "Something is wrong.", "3 of 4")],
)
def test_the_self_test_runs_beside_the_window(window, qtbot, home, damaged, verdict, count):
    if damaged:
        (home / "settings.json").write_text("{")
    click(window, "Help")
    click(window, "Self-test")
    click(window, "Run the self-test")
    assert "Checking…" in words_on(window)
    qtbot.waitUntil(lambda: verdict in words_on(window), timeout=60_000)
    click(window, "Copy the report")
    assert count in QApplication.clipboard().text()


def test_the_window_is_painted_before_the_model_is_imported():
    script = """if True:
        import os, sys
        from caries_desktop import app
        from caries_desktop.ui.window import MainWindow
        MainWindow._load_model = lambda window: os._exit(7 + ("numpy" in sys.modules))
        app.run_window()
    """
    assert subprocess.call([sys.executable, "-c", script], timeout=60) == 7
