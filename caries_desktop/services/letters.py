"""The papers that go home: questionnaires before the day, and sheets and letters after it."""

from collections import Counter
from collections.abc import Sequence
from datetime import date

from msgspec.structs import replace

from ..domain.assessment import with_findings
from ..domain.child import Child
from ..domain.pupil import Pupil
from ..domain.school import Assessed, Preferences, Screening
from ..domain.settings import Settings
from ..domain.survey import Item
from ..domain.visit import Visit
from ..inference.pack import Pack
from ..records.store import Records
from ..reports.papers import Letter, PaperForm
from ..reports.sheet import Sheet
from .advise import new_questionnaire, sheet_for
from .assess import assess
from .children import known_answers


def paper_items(child: Child, year: int, pack: Pack, settings: Settings) -> tuple[Item, ...]:
    """The paper's questions in order. Sensitive ones stay off a page that a child carries."""
    form = new_questionnaire(pack, replace(settings, ask_sensitive=False))
    known = known_answers(child, date.today(), pack.survey)
    # The same all through the school year, or a birthday would put paper and screen out of step.
    ages = [child.age_on(date(each, 7, 1)) for each in (year, year + 1)]
    asked = [
        item
        for item in form.items
        if item.id not in known and item.kind != "history" and any(map(item.applies_at, ages))
    ]
    return tuple(item for page in form.pages for item in asked if item.page == page.id)


def paper_form(child: Child, school: Preferences, pack: Pack, settings: Settings) -> PaperForm:
    sender = " · ".join(filter(None, [settings.clinic_name, settings.clinic_contact]))
    return PaperForm(
        child, paper_items(child, school.year, pack, settings), school.consent_rule, sender
    )


def papers_home(
    records: Records, pupils: Sequence[Pupil], pack: Pack, settings: Settings
) -> list[Sheet | Letter]:
    """A sheet for each child with a result, and a letter after it if the child needs care."""
    keys, year = [pupil.key for pupil in pupils], records.preferences.year
    asked, seen = records.latest(Assessed, keys, year), records.latest(Screening, keys, year)
    visits = records.latest(Visit, keys, year)
    dentists = tuple(filter(None, map(str.strip, records.preferences.dentists.splitlines())))
    names = Counter(pupil.child.name for pupil in pupils)
    papers: list[Sheet | Letter] = []
    for pupil in pupils:
        if not pupil.has_result or not (dated := seen.get(pupil.key) or asked.get(pupil.key)):
            continue
        child, survey = pupil.child, pack.survey
        if pupil.assessed:
            result, survey = pupil.assessed.assessment, records.survey(pupil.assessed.survey)
        else:
            result = assess(pack, known_answers(child, dated.day, survey))
        family = replace(settings, sheet_language=child.language)
        visit = visits.get(pupil.key)
        at_dentist = visit.entry.findings if visit and visit.day >= dated.day else None
        result = with_findings(result, pupil.findings or at_dentist)
        is_shared = names[child.name] > 1 and child.distinction
        name = f"{child.name} ({child.distinction})" if is_shared else child.name
        papers.append(sheet := sheet_for(result, name, dated.day, survey, family))
        if pupil.needs_care:
            found = pupil.findings
            day, decay = (dated.day, found.untreated_decay) if found else (None, False)
            papers.append(Letter(child, day, sheet, decay, pupil.reports_pain, dentists))
    return papers
