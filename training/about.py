"""What a pack says about its data, and the published rates that set its level."""

from pathlib import Path

import msgspec
import numpy as np

from caries_desktop.domain.errors import UserError
from caries_desktop.domain.spelling import heading_key
from caries_desktop.domain.survey import Definition

from .columns import LABEL
from .data.dataset import Dataset, Flags, Floats
from .nhanes.tables import CYCLES

_UNTREATED_KEYS = (heading_key(LABEL), heading_key("act_caries"))


class PublishedRate(Definition, frozen=True):
    youngest: int
    oldest: int
    rate: float

    def __post_init__(self) -> None:
        if not 0 < self.rate < 1 or self.youngest > self.oldest:
            raise ValueError("a rate lies between 0 and 1, and its youngest age comes first")

    def covers(self, ages: Floats) -> Flags:
        return (ages >= self.youngest) & (ages <= self.oldest)


class About(Definition, frozen=True):
    name: str = "Local model"
    outcome: str = "tooth decay"
    children: str = "children"  # finishes "10,948 ..."
    credit: str = ""
    rates: tuple[PublishedRate, ...] = ()
    rates_source: str = "published figures"  # finishes "The level follows ..."


def read_about(path: Path) -> About:
    try:
        return msgspec.toml.decode(path.read_text(encoding="utf-8-sig"), type=About)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise UserError(f"{path} is not a valid description of the data: {error}.") from error


def default_about(data: Dataset, label: str) -> About:
    periods = data.period_names
    key = heading_key(label)
    outcome = "untreated tooth decay" if key in _UNTREATED_KEYS else About().outcome
    if not set(periods) <= {cycle.name for cycle in CYCLES}:
        return About(outcome=outcome)
    nhanes = read_about(Path(__file__).parent / "nhanes" / "about.toml")
    # The published rates are those of the last release: data that include it need no shift.
    weighted = np.ptp(data.weights) > 0
    needs_shift = key == heading_key(LABEL) and CYCLES[-1].name not in periods and weighted
    return msgspec.structs.replace(
        nhanes,
        name=f"{nhanes.name} {periods[0][:4]}-{periods[-1][-4:]}",
        outcome=outcome,
        rates=nhanes.rates if needs_shift else (),
    )
