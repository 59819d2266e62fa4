"""Writes docs/guidance.md from the advice rules, for a clinic's own dentist to review."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from caries_desktop.domain.guidance import Guidance, R, Region, Rule, guidance_for

PAGE = Path(__file__).parents[1] / "docs" / "guidance.md"
REGIONS: dict[Region, str] = {"us": "US guidance", "uk": "UK guidance"}
SITUATIONS = {
    "swelling": "Swelling",
    "toothache": "Toothache",
    "urgent_finding": "Screening: urgent",
    "finding": "Screening: needs care",
    "sign": "Visible decay",
    "high": "High estimate",
    "overdue": "No visit for a year",
    "routine": "Otherwise",
    "treat_today": "At the dentist: swelling",
    "treat_now": "At the dentist: urgent",
    "treat": "At the dentist: needs care",
    "recall": "At the dentist: otherwise",
}
INTRODUCTION = """\
# Where the advice comes from

These are all the rules behind the sheets and care plans. The wording is the program's own, and
**no clinician has reviewed it**: please have your own dentist read this page. The sources say how
much of each was read. This page is generated from `resources/guidance` by
`tools/write_guidance_page.py`.

Where several rules fit, the first is used for a next step, a habit, the toothpaste, the recall and
the varnish. The category for new decay is that of the strongest factor present, and low with none.
With no factor and no answer about habits it is moderate, which is this program's own choice.
Guidelines weigh factors against each other, so this errs towards more prevention; the dentist can
override it. SDCEP has two levels, standard and enhanced: moderate here keeps its standard varnish.
Where tap water is not fluoridated or not safe, it is neither advised nor praised. No sheet mentions
fluoride supplements or prescription strengths.
"""


def page() -> str:
    parts = [INTRODUCTION]
    for region, title in REGIONS.items():
        parts += [f"## {title}\n", *_sections(guidance_for(region))]
    return "\n".join(parts)


def _sections(guidance: Guidance) -> Iterator[str]:
    numbers = {key: str(number) for number, key in enumerate(guidance.sources, 1)}

    def rules(title: str, found: Sequence[R], cell: Callable[[R], str]) -> str:
        rows = [(cell(rule), _scope(rule), numbers[rule.source]) for rule in found]
        return _table(title, ("Rule", "For", "Source"), rows)

    yield rules(
        "What to do next",
        guidance.next_steps,
        lambda rule: f"{SITUATIONS[rule.when]}: **{rule.headline}.** {rule.detail}",
    )
    yield rules("Goals", guidance.habits, lambda rule: f"**{rule.goal}.** {rule.step}")
    yield rules("Toothpaste", guidance.toothpaste, lambda rule: rule.text)
    yield rules("The basics", guidance.basics, lambda rule: rule.text)
    yield rules("Ask the dentist for", guidance.asks, lambda rule: rule.text)
    yield rules("Risk of new decay", guidance.factors, lambda rule: f"{rule.text}: {rule.category}")
    for title, intervals in (("Recall", guidance.recalls), ("Varnish", guidance.varnish)):
        yield rules(title, intervals, lambda r: f"At {r.category} risk, every {r.months} months")
    sources = [(numbers[key], s.title, s.year, s.read) for key, s in guidance.sources.items()]
    yield _table("Sources", ("", "Source", "Year", "What was read"), sources)


def _scope(rule: Rule) -> str:
    aged = rule.min_age or rule.max_age
    ages = f"ages {rule.min_age or 1}-{rule.max_age or 19}" if aged else "all ages"
    water = " or ".join(rule.water).replace("_", " ")
    return f"{ages}; tap water {water}" if water else ages


def _table(title: str, headings: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(cells)} |" for cells in (headings, ["---"] * len(headings), *rows)]
    return f"### {title}\n\n" + "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
