"""Yesterday's food and drink, from the first 24-hour recall."""

import pandas as pd

from .tables import KEY

# A group is the first three digits of USDA's food code.
_SUGARY_DRINK_GROUPS = (923, 924, 925, 926, 951, 953)
_JUICE_GROUPS = (612, 641)  # 642 is nectar, which is not 100% juice
_CANDY_GROUPS = (917, 918)
_FRUIT_GROUPS = (611, 621, 631, 632, 633)
_PLAIN_MILK_GROUP = 111
_BABY_JUICE_CODES = (67200000, 67249999)  # the rest of that group has yogurt or water added
_SUGARY_DRINK_SHARE = 0.025
_SWEET_GRAMS = 5
_LATE_SECONDS = 21 * 3600
_TAP_WATER = 94000100
_BOTTLED_WATER = (94100100, 94300100)  # plain, and sold for babies
_BETWEEN_MEALS = (6, 7, 9, 13, 15, 16, 17, 18, 19)  # snacks and drinks, in English and Spanish
_BREAKFAST = (1, 5, 10)


def yesterday(foods: pd.DataFrame) -> pd.DataFrame:
    """One row for each child who gave a recall."""
    code, sugar, time, occasion = (
        foods[name] for name in ("DR1IFDCD", "DR1ISUGR", "DR1_020", "DR1_030Z")
    )
    group = code // 100_000
    sweet = sugar > _SWEET_GRAMS
    sugary = sugar > _SUGARY_DRINK_SHARE * foods["DR1IGRMS"]

    def times(eaten: pd.Series) -> pd.Series:
        return time.where(eaten).groupby(KEY).nunique()

    def at_all(eaten: pd.Series) -> pd.Series:
        return eaten.groupby(KEY).any().map({True: "yes", False: "no"})

    return pd.DataFrame(
        {
            "sugary_drinks": times(group.isin(_SUGARY_DRINK_GROUPS) & sugary),
            "sugary_snacks": times(occasion.isin(_BETWEEN_MEALS) & sweet),
            "late_sugar": at_all(sweet & (time >= _LATE_SECONDS)),
            "tap_water": at_all(code == _TAP_WATER),
            "bottled_water": at_all(code.isin(_BOTTLED_WATER)),
            "ate_breakfast": at_all(occasion.isin(_BREAKFAST)),
            "juice": times(group.isin(_JUICE_GROUPS) | code.between(*_BABY_JUICE_CODES)),
            "candy": times(group.isin(_CANDY_GROUPS)),
            "plain_milk": times(group == _PLAIN_MILK_GROUP),
            "fruit": times(group.isin(_FRUIT_GROUPS)),
        }
    )
