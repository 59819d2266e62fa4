"""What the dentist found, from the tooth-by-tooth examination."""

import pandas as pd

from ..columns import LABEL, SEVERITY
from .tables import Cycle

_POSITIONS = (*range(2, 16), *range(18, 32))  # wisdom teeth are not assessed
_COMPLETE = 1
_PRIMARY_TOOTH = 1


def findings(exam: pd.DataFrame, cycle: Cycle) -> pd.DataFrame:
    """One row for each complete examination."""
    exam = exam[exam["OHDDESTS"] == _COMPLETE]

    def each_tooth(suffix: str) -> pd.DataFrame:
        return pd.DataFrame({tooth: exam[f"OHX{tooth:02}{suffix}"] for tooth in _POSITIONS})

    codes = each_tooth("CTC")
    marked = codes.isin(["K", "Z"])
    # A filled tooth counts whether or not it has decayed again, as on a dental chart.
    # Leaving such teeth out would make the count depend on the label.
    if cycle.fillings_share_decay_code:
        surfaces = each_tooth("CSC")
        decayed = marked & surfaces.apply(lambda tooth: tooth.str.contains("[0-4]"))
        filled = marked & surfaces.apply(lambda tooth: tooth.str.contains("[5-9]"))
    else:
        decayed = marked
        filled = codes.isin(["A", "F"]) | (each_tooth("RTC") != "")
    decayed_teeth = (decayed | (codes == "J")).sum(axis=1)
    sealants = exam.filter(regex=r"^OHX\d\dSE$")
    # 9 is "cannot be assessed". It is no blank: a mouth of nines mostly has decay or fillings.
    sealed = (~sealants.isin(["", "0", "9"])).sum(axis=1)
    return pd.DataFrame(
        {
            "filled_teeth": filled.sum(axis=1),
            "extracted_teeth": codes.isin(["E", "P", "R"]).sum(axis=1),
            "sealed_teeth": sealed.where((sealants != "").any(axis=1)),
            "baby_teeth": (each_tooth("TC") == _PRIMARY_TOOTH).sum(axis=1),
            SEVERITY: decayed_teeth,
            LABEL: (decayed_teeth > 0).astype(int),
        }
    )
