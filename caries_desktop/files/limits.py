"""How large a table may be. Each limit is well above real use."""

from ..domain.errors import UserError

LARGEST_FILE_MB = 50
LARGEST_UNPACKED_MB = 250
MOST_ROWS = 200_000
MOST_COLUMNS = 1_000
MOST_CELLS = 6_000_000
LONGEST_CELL = 10_000
LONGEST_LINE = 1_000_000


def check_file_size(size: int, name: str) -> None:
    if size > LARGEST_FILE_MB * 2**20:
        raise UserError(
            "{file} is larger than the limit of {limit} MB.", file=name, limit=LARGEST_FILE_MB
        )


def check_unpacked_size(size: int, name: str) -> None:
    if size > LARGEST_UNPACKED_MB * 2**20:
        raise UserError(
            "{file} unpacks to more than the limit of {limit} MB.",
            file=name,
            limit=LARGEST_UNPACKED_MB,
        )


def too_many_rows(name: str) -> UserError:
    return UserError("{file} is past the limit of {limit:,} rows.", file=name, limit=MOST_ROWS)


def too_many_columns(name: str) -> UserError:
    return UserError(
        "{file} is past the limit of {limit:,} columns.", file=name, limit=MOST_COLUMNS
    )


def too_many_cells(name: str) -> UserError:
    return UserError("{file} is past the limit of {limit:,} cells.", file=name, limit=MOST_CELLS)


def cell_too_long(name: str) -> UserError:
    return UserError(
        "{file} has a cell past the limit of {limit:,} characters.", file=name, limit=LONGEST_CELL
    )


def line_too_long(name: str) -> UserError:
    return UserError(
        "{file} has a line past the limit of {limit:,} characters.", file=name, limit=LONGEST_LINE
    )
