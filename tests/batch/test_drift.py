"""Which changes to a result folder count as drift."""

import pytest

from infosift.batch.drift import compare_results

LEDGER = """\
dataset,quantity,published,ours,verdict,seconds_fit
Wine,error_pct,1.10,1.123456789,exact,0.5
Colon,error_pct,20.0,19.35,close,0.5
Wine,seconds,7,0.25,not_comparable,0.5
Average,error_pct,10.5,10.24,close,0.5
"""


def compare(tmp_path, fresh, committed, partial=False):
    for folder, files in {"fresh": fresh, "committed": committed}.items():
        (tmp_path / folder).mkdir()
        for name, text in files.items():
            (tmp_path / folder / name).write_text(text)
    return compare_results(tmp_path / "fresh", tmp_path / "committed", partial=partial)


@pytest.mark.parametrize(
    ("old", "new", "drifts"),
    [
        ("1.123456789", "1.12345679", False),
        ("0.25", "99", False),
        ("exact,0.5", "exact,99", False),
        ("1.123456789", "1.123457", True),
        ("19.35", "", True),
        ("exact", "close", True),
        ("seconds,7", "seconds,8", True),
        ("ours", "mine", True),
        ("Average,error_pct,10.5,10.24,close,0.5\n", "", True),
    ],
)
def test_only_timings_and_last_bits_may_change(tmp_path, old, new, drifts):
    comparison = compare(tmp_path, {"t.csv": LEDGER.replace(old, new)}, {"t.csv": LEDGER})
    assert bool(comparison.differences) == drifts


def test_a_file_on_one_side_only_is_drift(tmp_path):
    comparison = compare(tmp_path, {"new.csv": LEDGER}, {"fig1.csv": LEDGER, "fig1.png": ""})
    assert comparison.differences == ["new.csv: not committed", "fig1.csv: not written by this run"]


@pytest.mark.parametrize(("wine", "drifts"), [("1.123456789", False), ("1.2", True)])
def test_a_partial_run_is_checked_on_the_datasets_that_ran(tmp_path, wine, drifts):
    ledger = LEDGER.replace("19.35,close", ",not_run").replace("10.24,close", "1.12,differs")
    fresh = {
        "ledger.csv": ledger.replace("1.123456789", wine),
        "table1.csv": f"dataset,error\nWine,{wine}\nmean,{wine}\n",
    }
    committed = {
        "ledger.csv": LEDGER,
        "table1.csv": "dataset,error\nColon,19.35\nWine,1.123456789\nmean,10.24\n",
        "fig1.csv": "x\n1\n",
    }
    comparison = compare(tmp_path, fresh, committed, partial=True)
    assert len(comparison.differences) == (2 if drifts else 0)
    assert sorted(comparison.unverified) == sorted(committed)
