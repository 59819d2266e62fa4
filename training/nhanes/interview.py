"""The household interview, recoded to the survey's answers.

A code that a mapping does not list (refused, don't know) becomes a blank.
"""

import numpy as np
import pandas as pd

_YES_NO = {1: "yes", 2: "no"}
_RATING = {1: "excellent", 2: "very_good", 3: "good", 4: "fair", 5: "poor"}
_LAST_VISIT = {
    1: "under_6_months",
    2: "6_to_12_months",
    3: "1_to_2_years",
    **dict.fromkeys((4, 5, 6), "over_2_years"),
    7: "never",
}
_VISIT_REASON = {1: "checkup", 2: "checkup", 3: "problem", 4: "treatment", 5: "other"}
_RACE = {
    1: "Mexican American",
    2: "Other Hispanic",
    3: "Non-Hispanic White",
    4: "Non-Hispanic Black",
    6: "Non-Hispanic Asian",
    7: "Other or multiracial",
}
_INCOME = {1: "Below the poverty line", 2: "1 to 2 times the line", 99: "Over 2 times the line"}
_IN_MONTHS = 1
_NOT_STARTED = 2
_LIGHTEST_POUNDS = 3  # from 2015 on, CDC gives any lower birth weight as this


class _Interview:
    def __init__(self, people: pd.DataFrame) -> None:
        self._people = people

    def __call__(self, *names: str) -> pd.Series:
        """A variable under whichever name this release gives it; blank if it was not asked."""
        for name in names:
            if name in self._people:
                return pd.to_numeric(self._people[name])
        return pd.Series(np.nan, index=self._people.index)

    def count(self, name: str, most: int) -> pd.Series:
        return self(name).where(self(name) <= most)

    def starting_age(self, stem: str) -> pd.Series:
        amount = self.count(f"{stem}Q", 240)
        years = amount.mask(self(f"{stem}U") == _IN_MONTHS, amount // 12)
        # A child who has not started will have been at least this old.
        return years.mask(self(f"{stem}G") == _NOT_STARTED, self("RIDAGEYR"))


def interview_answers(people: pd.DataFrame) -> pd.DataFrame:
    asked = _Interview(people)
    return pd.DataFrame({**_standard(asked), **_candidates(asked), **_for_audit(asked)})


def _standard(asked: _Interview) -> dict[str, pd.Series]:
    private = asked("HIQ031A", "HIQ032A")  # a yes is 14 in the first and 1 in the second
    insurance = asked("HIQ011").map({1: "public", 2: "none"})
    return {
        "age": asked("RIDAGEYR"),
        "sex": asked("RIAGENDR").map({1: "male", 2: "female"}),
        "teeth_rating": asked("OHQ845").map(_RATING),
        "general_health": asked("HUQ010").map(_RATING),
        "last_visit": asked("OHQ030").map(_LAST_VISIT),
        "visit_reason": asked("OHQ033").map(_VISIT_REASON),
        "unmet_need": asked("OHQ770").map(_YES_NO),
        "brushing": asked.count("OHQ848Q", 9).mask(asked("OHQ848G").isin((2, 3)), 0),
        "brushing_start_age": asked.starting_age("OHQ555"),
        "toothpaste_amount": asked("OHQ849").map({1: "full", 2: "half", 3: "pea", 4: "smear"}),
        "school_breakfasts": asked.count("DBD411", 5).mask(asked("DBQ400") == 2, 0),
        "insurance": insurance.mask(private.isin((1, 14)), "private").mask(private.isin((77, 99))),
        "food_worry": asked("FSDHH").map({1: "no", 2: "yes", 3: "yes", 4: "yes"}),
        "smoker_at_home": asked("SMD460").map({0: "no", 1: "yes", 2: "yes", 3: "yes"}),
    }


def _candidates(asked: _Interview) -> dict[str, pd.Series]:
    meals_out = asked.count("DBD895", 5555)  # 5555 is "more than 21"
    # A child who does not brush yet is not asked about toothpaste.
    toothpaste_start = asked.starting_age("OHQ560").mask(
        asked("OHQ555G") == _NOT_STARTED, asked("RIDAGEYR")
    )
    return {
        "household_size": asked("DMDHHSIZ"),
        "young_children": asked("DMDHHSZA"),
        "school_age_children": asked("DMDHHSZB"),
        "mother_age": asked.count("ECD010", 60),
        "smoked_in_pregnancy": asked("ECQ020").map(_YES_NO),
        "birth_weight": asked.count("ECD070A", 20).clip(lower=_LIGHTEST_POUNDS),
        "breastfed": asked("DBQ010").map(_YES_NO),
        "usual_doctor": asked("HUQ030").map({**_YES_NO, 3: "yes"}),
        "saw_doctor": asked("HUQ050", "HUQ051").map({0: "no", **dict.fromkeys(range(1, 9), "yes")}),
        "hospital_stay": asked("HUQ071").map(_YES_NO),
        "insurance_gap": asked("HIQ210").map(_YES_NO).mask(asked("HIQ011") == 2, "yes"),
        "toothpaste_start_age": toothpaste_start,
        "fluoride_supplement": _fluoride_supplement(asked),
        "school_lunches": asked.count("DBD381", 5).mask(asked("DBQ370") == 2, 0),
        "fast_food": asked.count("DBD900", 5555).mask(meals_out == 0, 0),
        "milk_habit": asked("DBQ197").map({0: "never", 1: "rarely", 2: "weekly", 3: "daily"}),
    }


def _fluoride_supplement(asked: _Interview) -> pd.Series:
    """2013-2014 asked about drops and tablets apart, so there a "no" takes two answers."""
    drops, tablets = asked("OHQ566", "OHQ565"), asked("OHQ566", "OHQ580")
    agreed = drops.where(drops == tablets).map(_YES_NO)
    return agreed.mask((drops == 1) | (tablets == 1), "yes")


def _for_audit(asked: _Interview) -> dict[str, pd.Series]:
    income = pd.cut(asked("INDFMPIR"), [0, *_INCOME], right=False, labels=list(_INCOME.values()))
    return {
        "race": asked("RIDRETH3").map(_RACE),
        "income": income.astype(object),
        "exam_weight": asked("WTMEC2YR", "WTMECPRP"),
    }
