import os
import subprocess
import sys

import pytest

KERNEL = """
from infosift.kernels.compile import kernel

@kernel
def double(x):
    return 2 * x
"""
CALL = """
from toy import double
assert double(3) == 6 and double(0.25) == 0.5
print(sum(double.stats.cache_hits.values()))
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "toy.py").write_text(KERNEL)
    return tmp_path


def cache_hits(folder, setup="", **variables):
    unset = ("NUMBA_CACHE_DIR", "XDG_CACHE_HOME", "HOME")
    environment = {name: value for name, value in os.environ.items() if name not in unset}
    command = [sys.executable, "-B", "-c", setup + CALL]
    run = subprocess.run(
        command, cwd=folder, env=environment | variables, capture_output=True, text=True
    )
    assert (run.returncode, run.stderr) == (0, "")
    return int(run.stdout)


def test_a_kernel_is_compiled_again_only_if_its_file_is_wrong_or_its_source_changes(folder):
    assert [cache_hits(folder), cache_hits(folder)] == [0, 2]
    # There is no shared index, through which two first runs could swap their code.
    first, second = (folder / "__pycache__").iterdir()
    first.write_bytes(second.read_bytes())
    assert cache_hits(folder) == 1
    (folder / "toy.py").write_text(KERNEL + "# changed\n")
    assert cache_hits(folder) == 0


@pytest.mark.skipif(sys.platform != "linux", reason="Linux's folders and limits")
class TestNothingCanBeWritten:
    def test_a_read_only_install_and_home(self, folder):
        (folder / "__pycache__").touch()  # unlike permissions, a file in the way stops root too
        assert cache_hits(folder, HOME=str(folder / "toy.py")) == 0

    def test_a_user_without_a_home(self, folder):
        (folder / "__pycache__").touch()
        assert cache_hits(folder, "import pwd; pwd.getpwuid = {}.__getitem__") == 0
        assert sorted(path.name for path in folder.iterdir()) == ["__pycache__", "toy.py"]

    def test_a_full_disk(self, folder):
        limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))"
        assert cache_hits(folder, limit) == 0
        assert not any((folder / "__pycache__").iterdir())
