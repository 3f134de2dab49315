"""Time the jobs in this process, with the threads and instructions that its environment allows."""

import argparse
import re
import warnings
from collections.abc import Iterator
from typing import Any

import pandas as pd
from inputs import CASES, Case
from jobs import JOBS, Job, Rival
from timing import BUDGET_SECONDS, best_time, peak_bytes
from tqdm import tqdm

from infosift.datasets.download import DatasetUnavailableError


def time_rival(job: Job, rival: Rival, case: Case, ours: Any) -> dict[str, Any]:
    part = case
    if job.by_column and rival.kind != "floor":
        # One column in five is informative, so any multiple of five is a fair sample.
        part = case.head(5)
    seconds, answer = rival.run(part)
    if part is not case and seconds < BUDGET_SECONDS:
        part = case.head(5 * int(2 * BUDGET_SECONDS / seconds))
        seconds, answer = rival.run(part)
    return {
        "rival": rival.name,
        "kind": rival.kind,
        "rival_seconds": seconds * case.n_columns / part.n_columns,
        "rival_columns": part.n_columns,
        "agrees": rival.check is None or rival.check(part, ours, answer),
    }


def measure(job: Job, case: Case, with_rivals: bool) -> Iterator[dict[str, Any]]:
    case = job.narrow(case)
    call = job.ours(case)
    seconds, answer = best_time(call, warm_up=True)
    ours = {"job": job.name, "seconds": seconds}
    if with_rivals:
        ours["memory_over_input"] = peak_bytes(call) / case.floats.nbytes
    rivals = [rival for rival in job.rivals if with_rivals and rival.applies(case)]
    for rival in rivals:
        yield ours | time_rival(job, rival, case, answer)
    if not rivals:
        yield ours


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output")
    parser.add_argument("--jobs", default="", help="a regular expression")
    parser.add_argument("--inputs", default="", help="a regular expression")
    parser.add_argument("--ours-only", action="store_true")
    options = parser.parse_args()
    warnings.simplefilter("ignore")  # the peers' deprecations

    rows = []
    for name in tqdm([name for name in CASES if re.search(options.inputs, name)], unit="input"):
        try:
            case = CASES[name]()
        except DatasetUnavailableError as error:
            tqdm.write(f"Not timed: {error}")
            continue
        for job in JOBS:
            if re.search(options.jobs, job.name) and name in job.only:
                rows += [{"input": name} | row for row in measure(job, case, not options.ours_only)]
        pd.DataFrame(rows).to_csv(options.output, index=False)


if __name__ == "__main__":
    main()
