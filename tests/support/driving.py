"""Uses the real window as a person would."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QCloseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QMessageBox, QWidget

from caries_desktop.ui.wizard.rows import QuestionRow


def type_keys(text):
    """Each key goes to whatever has the focus by then. A newline is Enter."""
    for character in text:
        press(Qt.Key.Key_Return if character == "\n" else character)


def press(key):
    if not QApplication.focusWidget():  # offscreen, no window manager follows a closing dialog
        (window,) = [w for w in QApplication.topLevelWidgets() if w.isVisible()]
        window.activateWindow()
        QApplication.processEvents()
    assert QApplication.focusWidget(), "nothing has the focus"
    QTest.keyClick(QApplication.focusWidget(), key)
    QApplication.processEvents()


def visible(root, kind):
    QApplication.processEvents()
    return [widget for widget in root.findChildren(kind) if widget.isVisible()]


def words_on(root):
    return "\n".join(widget.text() for widget in visible(root, QLabel))


def click(root, text):
    (match,) = [b for b in visible(root, QAbstractButton) if text in (b.text(), b.accessibleName())]
    tap(match)


def tap(widget):
    QTest.mouseClick(widget, Qt.MouseButton.LeftButton)
    QApplication.processEvents()


def close_by_hand(window):
    """As the title bar's button does."""
    QApplication.sendEvent(window.windowHandle(), QCloseEvent())
    QApplication.processEvents()


def questions(root):
    return {row.item.id: row for row in visible(root, QuestionRow)}


def messages(root):
    return [box.text() for box in visible(root, QMessageBox)]


def fill_in(root, answers, next_button="Next"):
    """Clicks each answer that the wizard asks for, up to the review. Returns the ids asked."""
    asked = []
    while questions(root):
        while waiting := [row for name, row in questions(root).items() if name not in asked]:
            row = waiting[0]
            asked.append(row.item.id)
            if row.item.id in answers:
                tap(row.chips[answers[row.item.id]])
        click(root, next_button)
    return asked


def unnamed(root):
    """The controls on show that a screen reader could not name."""
    controls = [w for w in visible(root, QWidget) if w.focusPolicy() & Qt.FocusPolicy.TabFocus]
    name = QAccessible.Text.Name
    return [w for w in controls if not QAccessible.queryAccessibleInterface(w).text(name)]
