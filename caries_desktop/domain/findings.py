"""What a look in the mouth found, in the terms of the Basic Screening Survey."""

from typing import Literal, get_args

from msgspec import Struct

Urgency = Literal["none", "early", "urgent"]


class Findings(Struct, frozen=True, gc=False):
    untreated_decay: bool
    treated_decay: bool
    sealants: bool  # on permanent molars
    urgency: Urgency

    @property
    def needs_care(self) -> bool:
        return self.untreated_decay or self.urgency != "none"

    def __or__(self, other: "Findings") -> "Findings":
        """Everything that either look found."""
        return Findings(
            self.untreated_decay or other.untreated_decay,
            self.treated_decay or other.treated_decay,
            self.sealants or other.sealants,
            max(self.urgency, other.urgency, key=get_args(Urgency).index),
        )
