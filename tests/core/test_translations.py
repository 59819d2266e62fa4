"""The catalogues are complete and usable, and no text on screen or paper goes around them."""

import ast
import re
import runpy
from pathlib import Path
from string import Formatter
from types import SimpleNamespace

import polib
import pytest
from PySide6.QtGui import QRawFont

from caries_desktop.domain.answers import parse_answer
from caries_desktop.domain.language import LANGUAGE_NAMES, translator
from caries_desktop.domain.shipped import resource
from caries_desktop.domain.survey import standard_survey

tool = SimpleNamespace(
    **runpy.run_path(str(Path(__file__).parents[2] / "tools/update_catalogues.py"))
)
each_language = pytest.mark.parametrize("language", tool.TRANSLATED)

SHOWN_FROM = ("ui/", "reports/", "services/")
STAYS_ENGLISH = {  # a module, or one of its definitions
    "services/batch.py:remarks",  # for the command line
    "services/self_test.py",  # its report goes to IT staff and into bug reports
    "services/demo.py",  # made-up names
    "services/answer_import.py:_with_consent",  # matched in files, never shown
    "services/safekeeping.py:check_encryption",  # the self-test's made-up values
}
NAMES = {"Caries Desktop", "Pretendard", "Fusion", "AUC", "PDF", "CSV", "Excel"}
SHORTCUT = re.compile(r"(Ctrl|Alt|Shift)\+\S+|Esc|Escape|Return|Enter|Space|Backspace|Delete")
SENTENCE = re.compile(r"^\W*[A-Z][a-z]+\b(?![-_/])|\b[a-z]{2,} [a-z]{2,} [a-z]{2,}\b")
SHOWS_FIRST_ARGUMENT = {
    *("label", "button", "text_field", "text", "Chip", "addItem", "addAction", "showMessage"),
    *("QLabel", "QPushButton", "QCheckBox", "QRadioButton", "QGroupBox", "setText", "setToolTip"),
    *("setWindowTitle", "setPlaceholderText", "setAccessibleName", "setAccessibleDescription"),
}
SHOWS_SECOND_ARGUMENT = {"tell", "confirm", "Dialog", "addTab"}


@pytest.fixture(scope="module")
def english():
    return tool.messages()


def catalogue(language):
    return polib.pofile(str(resource("translations", f"{language}.po")))


def placeholders(text):
    return {tuple(field) for _literal, *field in Formatter().parse(text) if field[0] is not None}


@each_language
def test_every_text_is_translated(english, language):
    done = {e.msgid for e in catalogue(language).translated_entries() if e.msgstr.strip()}
    missing = [text for text in english if text not in done]
    assert not missing, "run tools/update_catalogues.py, then fill in the empty and fuzzy entries"


@each_language
def test_placeholders_are_those_of_the_english(language):
    entries = catalogue(language).translated_entries()
    assert [e.msgid for e in entries if placeholders(e.msgstr) != placeholders(e.msgid)] == []


@pytest.mark.parametrize("language", LANGUAGE_NAMES)
@pytest.mark.parametrize("weight", ["Regular", "Bold"])
def test_the_bundled_fonts_have_every_character(qapp, english, language, weight):
    face = QRawFont(str(resource("fonts", f"Pretendard-{weight}.ttf")), 12)
    used = set("".join([*map(translator(language), english), *LANGUAGE_NAMES.values()])) - {"\n"}
    assert [character for character in used if not face.supportsCharacter(ord(character))] == []


@each_language
def test_each_translated_answer_is_read_back_as_itself(language):
    _ = translator(language)
    for item in standard_survey().items:
        assert parse_answer(item, _("Don't know")) is None
        for option in item.options:
            assert parse_answer(item, _(option.label)) == option.value


@each_language
def test_yes_and_no_have_a_key_each(language):
    yes, no = translator(language)("Y N").split()
    assert re.fullmatch("[A-Z]{2}", yes + no)
    assert yes != no


def bypasses(trees):
    """Where text is worded in a way that the catalogues cannot see, as "path:line: source"."""
    found = []
    fine = set()
    for text, place in tool.marked(trees):
        if is_composed(text):
            found.append((place, text))
        fine.update(ast.walk(text))
    for place, tree in trees.items():
        if place.startswith(SHOWN_FROM) and place not in STAYS_ENGLISH:
            fine.update(needs_no_translation(tree, place))
            given = {part for text in given_to_widgets(tree) for part in literal_parts(text)}
            for node in ast.walk(tree):
                if node not in fine and is_wording(node, node in given):
                    found.append((place, node))
    return [f"{place}:{node.lineno}: {ast.unparse(node)}" for place, node in found]


def is_composed(text):
    """Put together before it is looked up, so that no entry can match it."""
    if isinstance(text, ast.Call) and isinstance(text.func, ast.Attribute):
        return text.func.attr == "format"
    return isinstance(text, ast.JoinedStr | ast.BinOp)


def needs_no_translation(tree, place):
    """Docstrings, types, the messages of bugs (which the window withholds), and STAYS_ENGLISH."""
    for node in ast.walk(tree):
        match node:
            case ast.Expr(value=ast.Constant()) | ast.Call(func=ast.Name(id="TypeVar")):
                yield from ast.walk(node)
            case ast.Assert() | ast.Raise():
                yield from ast.walk(node)
            case ast.FunctionDef(name=name) | ast.Assign(targets=[ast.Name(id=name)]):
                if f"{place}:{name}" in STAYS_ENGLISH:
                    yield from ast.walk(node)
        for annotation in (getattr(node, "annotation", None), getattr(node, "returns", None)):
            if annotation:
                yield from ast.walk(annotation)


def given_to_widgets(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Call):
            name = ast.unparse(node.func).rpartition(".")[2]
            if name in SHOWS_FIRST_ARGUMENT:
                yield from node.args[:1]
            elif name in SHOWS_SECOND_ARGUMENT:
                yield from node.args[1:2]


def literal_parts(text):
    match text:
        case ast.JoinedStr(values=parts) | ast.BoolOp(values=parts):
            return [literal for part in parts for literal in literal_parts(part)]
        case ast.IfExp(body=one, orelse=other) | ast.BinOp(left=one, right=other):
            return [*literal_parts(one), *literal_parts(other)]
    return [text]


def is_wording(node, given_to_a_widget):
    if not (isinstance(node, ast.Constant) and isinstance(node.value, str)):
        return False
    text = node.value
    for name in NAMES:
        text = text.replace(name, "")
    if given_to_a_widget:
        return bool(re.search("[A-Za-z]{2}", text))
    return bool(SENTENCE.search(text)) and not SHORTCUT.fullmatch(text)


def test_no_text_goes_around_the_catalogues():
    found = bypasses(tool.modules())
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    "source",
    [
        '_(f"Saved as {file}.")',
        '_("Saved as {file}.".format(file=file))',
        '_("Saved as " + file)',
        'raise UserError(f"{file} is empty.")',
        'label("optional")',
        'button("Save" if new else _("Close"), save)',
        'status.setText(f"{count} left")',
        'tell(self, "done")',
        'HEADINGS = ("Name", later("Class"))',
    ],
)
def test_a_bypass_is_noticed(source):
    assert len(bypasses({"ui/screen.py": ast.parse(source)})) == 1


@pytest.mark.parametrize(
    "source",
    [
        'label(_("Saved as {file}.").format(file=file), "muted")',
        'label(_("Save" if new else "Close"))',
        'label(f"{name} ({count})")',
        'HEADINGS = (later("Name"), "AUC")',
        'raise ValueError("This is a bug.")',
    ],
)
def test_proper_wording_is_left_alone(source):
    assert bypasses({"ui/screen.py": ast.parse(source)}) == []
