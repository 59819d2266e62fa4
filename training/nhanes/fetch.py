"""Downloads CDC's tables, resuming where it stopped, and checks what arrives."""

from collections.abc import Sequence
from http import HTTPStatus
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from tqdm import tqdm

from caries_desktop.domain.errors import UserError

from ..output import prepare_folders
from .tables import TOPICS, Cycle, read_nhanes_table

CDC = "https://wwwn.cdc.gov/Nchs/Data/Nhanes/Public"

_XPT_START = b"HEADER RECORD*******LIBRARY HEADER RECORD"
_XPT_RECORD = 80
_CHUNK = 2**16
_TIMEOUT_SECONDS = 60
_ATTEMPTS = 3


def fetch(folder: Path, cycles: Sequence[Cycle], source: str, progress: bool) -> int:
    """The number of tables downloaded. A file takes its name only once it has passed the check."""
    if not source.startswith(("https://", "http://")):
        raise UserError(f"{source} is not a web address.")
    prepare_folders(folder)
    fetched = 0
    for cycle in cycles:
        for topic in TOPICS:
            path = folder / f"{cycle.table(topic)}.xpt"
            if not (path.exists() and _is_table(path)):
                address = f"{source.rstrip('/')}/{cycle.first_year}/DataFiles/{path.name}"
                _fetch_table(address, path, progress)
                fetched += 1
    return fetched


def _fetch_table(address: str, path: Path, progress: bool) -> None:
    partial = path.with_suffix(".xpt.part")
    for attempts_left in reversed(range(_ATTEMPTS)):
        try:
            _download(address, partial, progress)
            break
        except HTTPError as error:
            error.close()
            if error.code != HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE or not attempts_left:
                raise UserError(f"{address} answered {error.code} {error.reason}.") from error
            partial.unlink(missing_ok=True)  # it is not the start of the file now on the server
        except (OSError, HTTPException) as error:
            if not attempts_left:
                cause = getattr(error, "reason", error)
                raise UserError(
                    f"{address} could not be downloaded ({cause}); run the command again to resume."
                ) from error
    if not _is_table(partial):
        partial.unlink()
        raise UserError(f"{address} sent something other than a whole NHANES table in XPT format.")
    partial.replace(path)


def _download(address: str, partial: Path, progress: bool) -> None:
    have = partial.stat().st_size if partial.exists() else 0
    request = Request(address, headers={"Range": f"bytes={have}-"} if have else {})
    with urlopen(request, timeout=_TIMEOUT_SECONDS) as response:
        have = have if response.status == HTTPStatus.PARTIAL_CONTENT else 0
        total = have + response.length if response.length else None
        bar = tqdm(
            desc=partial.stem,
            total=total,
            initial=have,
            unit="B",
            unit_scale=True,
            disable=not progress,
        )
        with bar, partial.open("ab" if have else "wb") as stream:
            while chunk := response.read(_CHUNK):
                stream.write(chunk)
                bar.update(len(chunk))
    if total and partial.stat().st_size < total:
        raise ConnectionError("the connection closed early")


def _is_table(path: Path) -> bool:
    with path.open("rb") as stream:
        if stream.read(len(_XPT_START)) != _XPT_START or path.stat().st_size % _XPT_RECORD:
            return False
    try:
        return not read_nhanes_table(path).index.empty
    except UserError:
        return False
