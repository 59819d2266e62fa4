"""The entries of a school screening, and the choices that a school makes once."""

from typing import Literal, get_args

from msgspec import Struct

from .assessment import Assessment
from .entries import Entry
from .findings import Findings, Urgency
from .language import Translate, later

ConsentRule = Literal["opt_in", "opt_out"]
Absence = Literal["absent", "refused"]
FollowUpStep = Literal["notified", "booked", "seen", "declined", "unreachable"]

URGENCY_NAMES: dict[Urgency, str] = {
    "none": later("No care needed"),
    "early": later("Early care"),
    "urgent": later("Urgent care"),
}
ABSENCE_NAMES: dict[Absence, str] = {"absent": later("Absent"), "refused": later("Child refused")}
STEP_NAMES: dict[FollowUpStep, str] = {
    "notified": later("Family told"),
    "booked": later("Visit booked"),
    "seen": later("Seen by a dentist"),
    "declined": later("Family declined"),
    "unreachable": later("Could not reach"),
}


class Assessed(Entry, frozen=True, gc=False):
    """A questionnaire's answers and its result, as they were on the day."""

    kind = "assessment"
    title = later("Questionnaire")

    assessment: Assessment
    survey: str  # the key under which the records keep the survey that was asked

    def describe(self, _: Translate) -> list[str]:
        result = self.assessment
        chance = _("No estimate")
        if result.estimate:
            chance = _("Estimate: {risk:.0%}").format(risk=result.estimate.risk)
        sign = [_("Warning sign")] if result.signs else []
        return [chance, *sign, _("Model {version}").format(version=result.model_version)]

    @property
    def caution(self) -> int:
        return ("routine", "soon", "urgent").index(self.assessment.action)

    @property
    def urgent(self) -> bool:
        """The family reported toothache or swelling, which no look in the mouth rules out."""
        return self.assessment.action == "urgent"


class Consent(Entry, frozen=True, gc=False):
    kind = "consent"
    title = later("Consent")
    one_per = "year"

    given: bool

    def describe(self, _: Translate) -> list[str]:
        return [_("Family agreed") if self.given else _("Family said no")]

    @property
    def caution(self) -> int:
        return int(not self.given)


class Screening(Entry, frozen=True, gc=False):
    kind = "screening"
    title = later("Screening")
    one_per = "year"

    findings: Findings

    def describe(self, _: Translate) -> list[str]:
        found = self.findings
        phrases = [
            _(URGENCY_NAMES[found.urgency]),
            _("Untreated decay") if found.untreated_decay else "",
            _("Treated decay") if found.treated_decay else "",
            _("Sealants") if found.sealants else "",
        ]
        return list(filter(None, phrases))

    @property
    def caution(self) -> int:
        return 2 * get_args(Urgency).index(self.findings.urgency) + self.findings.untreated_decay

    @property
    def urgent(self) -> bool:
        return self.findings.urgency == "urgent"


class Missed(Entry, frozen=True, gc=False):
    """A kind of its own, so that it can never hide a screening made on another laptop."""

    kind = "missed"
    title = later("Not screened")

    reason: Absence

    def describe(self, _: Translate) -> list[str]:
        return [_(ABSENCE_NAMES[self.reason])]


class FollowUp(Entry, frozen=True, gc=False):
    kind = "follow_up"
    title = later("Follow-up")

    step: FollowUpStep

    def describe(self, _: Translate) -> list[str]:
        return [_(STEP_NAMES[self.step])]

    @property
    def closes(self) -> bool:
        return self.step in ("seen", "declined")

    @property
    def caution(self) -> int:
        return int(not self.closes)


class Preferences(Struct, frozen=True, kw_only=True):
    """Kept inside the records, so that they travel with them to a new computer."""

    year: int  # in which the school year began; only a rollover changes it, never the clock
    consent_rule: ConsentRule = "opt_in"
    dentists: str = ""  # where to get care, as printed on referral letters
    idle_minutes: int = 10
    roster_school: str = ""
    roster_columns: dict[str, dict[str, int]] = {}  # by a digest of the roster's headings


def year_name(year: int) -> str:
    return f"{year}\u2013{year + 1}"
