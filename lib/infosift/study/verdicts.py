"""The rules, fixed in advance, that judge one of our numbers against a published one."""

import math

VERDICTS = ("exact", "close", "differs", "not_comparable", "not_run")

COUNT_PREFIXES = ("n_", "features_with_", "times_", "total_bits", "lowest_error_in_")
ROUNDING_SLACK = 1e-9  # So that binary floating point does not decide a boundary case.


def is_timing(name: object) -> bool:
    """Say whether a column or ledger quantity is a timing, which no check compares."""
    return str(name).startswith("seconds")


def judge(quantity: str, printed: str, ours: float, n_rows: int | None = None) -> str:
    """Return ``"exact"``, ``"close"`` or ``"differs"``.

    ``printed`` is the number as the paper prints it, since its decimals set the precision.
    ``n_rows`` is the size of the dataset, if the number belongs to one.
    """
    if not math.isfinite(ours):
        return "differs"
    published = float(printed)
    last_digit = 10.0 ** -len(printed.partition(".")[2])
    gap = abs(ours - published) - ROUNDING_SLACK
    truncated = quantity == "n_features" and 0 <= ours - published < last_digit - ROUNDING_SLACK
    if gap <= last_digit / 2 or truncated:
        return "exact"
    return "close" if gap <= _tolerance(quantity, published, n_rows) else "differs"


def _tolerance(quantity: str, published: float, n_rows: int | None) -> float:
    if quantity.endswith("_pct"):
        return max(2.0, 200 / n_rows) if n_rows else 2.0
    return max(0.1 * abs(published), 1.0 if quantity.startswith(COUNT_PREFIXES) else 0.0)
