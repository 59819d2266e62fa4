"""Where a pupil stands in this year's screening."""

from dataclasses import dataclass

from .assessment import Action, Assessment, action_after, with_findings
from .child import Child
from .findings import Findings
from .school import Absence, Assessed, ConsentRule


@dataclass(frozen=True, slots=True)
class Pupil:
    key: int
    child: Child
    rule: ConsentRule
    consent: bool | None  # None: the family has not replied
    assessed: Assessed | None
    findings: Findings | None
    missed: Absence | None

    @property
    def may_be_screened(self) -> bool:
        return self.rule == "opt_out" if self.consent is None else self.consent

    @property
    def waiting(self) -> bool:
        return self.may_be_screened and not self.findings and not self.missed

    @property
    def needs_make_up(self) -> bool:
        return self.may_be_screened and not self.findings and bool(self.missed)

    @property
    def reports_pain(self) -> bool:
        return bool(self.assessed and self.assessed.urgent)

    @property
    def needs_care(self) -> bool:
        return self.reports_pain or bool(self.findings and self.findings.needs_care)

    @property
    def result(self) -> Assessment | None:
        return with_findings(self.assessed.assessment, self.findings) if self.assessed else None

    @property
    def has_result(self) -> bool:
        """A form that came back blank gives the family nothing to be told."""
        result = self.result
        return bool(self.findings or (result and (result.band or result.habits)))

    @property
    def action(self) -> Action | None:
        """None until there is a questionnaire or a screening."""
        if result := self.result:
            return result.action
        return action_after(self.findings, ()) if self.findings else None

    @property
    def priority(self) -> tuple[bool, int, float]:
        """Lower is sooner. A child with no estimate goes ahead of those known to be low."""
        asked = self.assessed
        estimate = asked.assessment.estimate if asked else None
        rank = 2
        if asked and asked.assessment.signs:
            rank = -asked.caution
        elif asked and asked.assessment.band:
            rank = {"high": 0, "moderate": 1, "low": 3}[asked.assessment.band]
        return not self.may_be_screened, rank, -estimate.risk if estimate else 0
