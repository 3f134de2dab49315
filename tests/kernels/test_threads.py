import multiprocessing
import sys

import pytest
from joblib import Parallel, delayed

from infosift.kernels.threads import Pace, map_blocks


def covered(n_items=1000):
    blocks = map_blocks(
        lambda start, stop: range(start, stop), n_items, 1e6, Pace.SCAN, max_items=7
    )
    return [item for block in blocks for item in block]


def test_blocks_cover_the_items_in_order():
    assert covered() == list(range(1000))
    assert covered(0) == []


def test_calls_nest_and_run_under_joblibs_threads():
    assert (
        map_blocks(lambda start, stop: covered(), 2, 1e9, Pace.SCAN, 1) == [list(range(1000))] * 2
    )
    assert Parallel(4, "threading")(delayed(covered)() for _ in range(8)) == [covered()] * 8


def test_an_error_on_any_thread_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        map_blocks(lambda start, stop: 1 / (stop - 100), 100, 1e6, Pace.SCAN)


@pytest.mark.skipif(sys.platform != "linux", reason="forks")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_gets_threads_of_its_own():
    expected = covered()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(covered).get(60) == expected
