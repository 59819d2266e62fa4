"""The survey's releases, and the reader of their tables."""

import lzma
import warnings
import zlib
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pandas as pd

from caries_desktop.domain.errors import UserError

KEY = "SEQN"
TOPICS = ("DEMO", "OHXDEN", "OHQ", "DR1IFF", "DBQ", "FSQ", "HIQ", "HUQ", "SMQFAM", "ECQ")

_ENDINGS = ("xpt", "xpt.gz", "csv", "csv.gz", "csv.xz")
_TEXT_COLUMNS = ("CTC", "CSC", "RTC", "SE")  # tooth codes, where "01" is two surfaces
_SAS_ZERO = 1e-70  # pandas reads a SAS zero as 5.4e-79


@dataclass(frozen=True)
class Cycle:
    name: str
    pattern: str
    fillings_share_decay_code: bool

    @property
    def first_year(self) -> str:
        return self.name[:4]

    def table(self, topic: str) -> str:
        return self.pattern.format(topic)


# 2017-2018 (_J) is absent on purpose: the 2017-2020 release holds the same children.
CYCLES = (
    Cycle("2011-2012", "{}_G", fillings_share_decay_code=True),
    Cycle("2013-2014", "{}_H", fillings_share_decay_code=True),
    Cycle("2015-2016", "{}_I", fillings_share_decay_code=False),
    Cycle("2017-2020", "P_{}", fillings_share_decay_code=False),
)


def find_table(folder: Path, table: str) -> Path | None:
    files = {path.name.lower(): path for path in sorted(folder.rglob("*"), reverse=True)}
    names = (f"{table.lower()}.{ending}" for ending in _ENDINGS)
    return next((files[name] for name in names if name in files), None)


def read_nhanes_table(path: Path) -> pd.DataFrame:
    """Indexed by respondent. Tooth codes are text, empty where blank; the rest are numbers."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", pd.errors.PerformanceWarning)
            warnings.simplefilter("error", UserWarning)  # all that a cut-off XPT file raises
            table = _read_xpt(path) if ".xpt" in path.name.lower() else _read_csv(path)
        table = table.rename(columns=str.upper).dropna(subset=KEY)
        columns = {name: _tidy(name, table[name]) for name in table.columns}
        return pd.DataFrame(columns).astype({KEY: int}).set_index(KEY)
    except (ValueError, KeyError, EOFError, UserWarning, lzma.LZMAError, zlib.error) as error:
        raise UserError(
            f"{path} is damaged, or is not an NHANES table as CDC issues it."
        ) from error


def _read_xpt(path: Path) -> pd.DataFrame:
    return pd.read_sas(path, format="xport", encoding="latin-1")


def _read_csv(path: Path) -> pd.DataFrame:
    read = partial(pd.read_csv, path, skipinitialspace=True)
    return read(dtype={name: str for name in read(nrows=0).columns if _is_text(name.upper())})


def _is_text(name: str) -> bool:
    return name.startswith("OHX") and name.endswith(_TEXT_COLUMNS)


def _tidy(name: str, column: pd.Series) -> pd.Series:
    if _is_text(name):
        return column.fillna("").astype(str).str.strip().str.removesuffix(".0")
    if not pd.api.types.is_numeric_dtype(column):
        return column
    return column.mask(column.abs() < _SAS_ZERO, 0)
