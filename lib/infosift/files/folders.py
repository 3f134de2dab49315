"""Folders of results, in which a run removes or replaces only what an earlier run recorded."""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from infosift.files.format1 import format1_files
from infosift.files.options import InputError

OWN_FILES = ".infosift-files.json"


@dataclass(frozen=True)
class ResultsFolder:
    """A folder as one writer sees it, who may replace any result but remove only its own."""

    path: Path
    writer: str

    def require_free(self, names: Iterable[str]) -> None:
        """Refuse the folder if something else stands where one of these results would go."""
        results = set().union(*self._recorded().values())
        for name in sorted(names):
            path = self.path / name
            is_result = name in results and not path.is_dir()
            taken = [path] if os.path.lexists(path) and not is_result else []
            if taken := taken + [parent for parent in path.parents if parent.is_file()]:
                raise InputError(
                    f"{taken[0]} is in the way: no earlier run recorded it as a result. Move it, "
                    "or choose another folder for the results."
                )

    def record(self, written: Iterable[str], removed: Iterable[str] = ()) -> None:
        """Bring the list of this writer's files up to date."""
        recorded = self._recorded()
        recorded[self.writer] = sorted({*recorded.get(self.writer, ()), *written} - {*removed})
        _write_list(self.path, recorded)

    def publish(self, draft: Path, *, remove_others: bool = False) -> None:
        """Move a draft's files here, and if asked remove this writer's other results."""
        names = set(files_in(draft)) - {OWN_FILES}
        self.require_free(names)
        if not self.path.exists():  # A new folder appears in one step.
            _write_list(draft, {self.writer: sorted(names)})
            draft.rename(self.path)
            return
        self.record(names)  # first, so that an interrupted move strands no file
        for name in sorted(names, key=lambda name: name == "run.json"):  # it vouches for the rest
            (self.path / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).replace(self.path / name)
        if remove_others:
            self.remove(set(self._recorded()[self.writer]) - names)

    def remove(self, names: Iterable[str]) -> None:
        """Delete those of the named files that this writer recorded."""
        if stale := set(self._recorded().get(self.writer, ())).intersection(names):
            # The list may have been edited, so a name counts only if it is found in the folder.
            for name in stale.intersection(files_in(self.path)):
                (self.path / name).unlink()
            self.record((), stale)

    @contextmanager
    def writing(self, *, remove_others: bool = False) -> Iterator[Path]:
        """A draft folder, which is published if the block succeeds."""
        with scratch_folder(self.path) as draft:
            yield draft
            self.publish(draft, remove_others=remove_others)

    def _recorded(self) -> dict[str, list[str]]:
        try:
            return json.loads((self.path / OWN_FILES).read_bytes())
        except (FileNotFoundError, NotADirectoryError, ValueError):
            return format1_files(self.path)


def _write_list(folder: Path, recorded: dict[str, list[str]]) -> None:
    with replacing(folder / OWN_FILES) as draft:
        draft.write_text(json.dumps(recorded, indent=1) + "\n", encoding="utf-8")


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """An empty, temporary folder in `parent`. Making it shows early that `parent` is writable."""
    try:
        parent.mkdir(parents=True, exist_ok=True)
        scratch = TemporaryDirectory(prefix=".running-", dir=parent)
    except OSError as error:
        raise OSError(f"Cannot write to {parent}: {error.strerror}. Choose another.") from error
    with scratch:
        (draft := Path(scratch.name, "draft")).mkdir()  # unlike its parent, it is not private
        yield draft


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft path, which replaces `path` in one step if the block succeeds."""
    with scratch_folder(path.parent) as scratch:
        yield scratch / path.name
        (scratch / path.name).replace(path)


def files_in(folder: Path) -> list[str]:
    """The relative paths of all the files under a folder."""
    return sorted(p.relative_to(folder).as_posix() for p in folder.rglob("*") if p.is_file())
