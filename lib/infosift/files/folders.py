"""Folders of results, in which a run removes or replaces only what an earlier run recorded."""

import hashlib
import json
import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path

from infosift.files.drafts import (
    LOCK,
    destination,
    draft_for,
    is_inside,
    locked,
    move_in,
    recover,
    writing_to,
)
from infosift.files.format1 import UNSURE, format1_files
from infosift.files.options import InputError

OWN_FILES = ".infosift-files.json"

# Writer -> file name -> its checksum as written, which format 1 does not tell.
Recorded = dict[str, dict[str, str | None]]


@dataclass(frozen=True)
class ResultsFolder:
    """A folder as one writer sees it.

    A run takes the place of its writer's last run, and of any other that shares a file with it.
    Their remaining files are removed, but for those in `keep` and those that the user has edited.
    `inputs` are the files that the run reads.
    """

    path: Path
    writer: str
    inputs: Collection[Path] = ()
    keep: Collection[str] = ()

    def require_free(self, names: Iterable[str]) -> None:
        """Refuse the folder if these results cannot be written there, or would destroy a file."""
        folder = self.path.resolve()
        nearest = next(filter(os.path.isdir, [folder, *folder.parents]))
        if not os.access(nearest, os.W_OK | os.X_OK):
            raise PermissionError(f"Cannot write to {nearest}: no permission, or a read-only disk.")
        with writing_to(folder), locked(folder) if (folder / LOCK).exists() else nullcontext():
            recover(folder)
            self._leaving(set(names), self.recorded())

    @contextmanager
    def writing(self) -> Iterator[Path]:
        """A draft folder, which is published if the block succeeds."""
        with draft_for(self.path) as draft:
            yield draft
            publish(draft, [self])

    def recorded(self) -> Recorded:
        """The results in the folder, by writer."""
        try:
            listed = json.loads((self.path / OWN_FILES).read_bytes())
        except FileNotFoundError, NotADirectoryError, ValueError:
            listed = format1_files(self.path)
        return {
            writer: {
                name: files[name] if isinstance(files, dict) else None
                for name in filter(is_inside, files)
            }
            for writer, files in listed.items()
        }

    def _displaced(self, names: set[str], recorded: Recorded) -> dict[str, str | None]:
        """The files of the runs whose place this one takes."""
        return {
            name: checksum
            for writer, files in recorded.items()
            if writer == self.writer or (writer != UNSURE and names & files.keys())
            for name, checksum in files.items()
            if name not in self.keep
        }

    def _leaving(self, names: set[str], recorded: Recorded) -> list[str]:
        """The files that must make way for these results."""
        leaving = {name for name in names if os.path.lexists(self.path / name)}
        for name, checksum in self._displaced(names, recorded).items():
            is_stale = name not in names and (self.path / name).is_file()
            if is_stale and checksum in (None, file_checksum(self.path / name)):
                leaving.add(name)
        for path in filter(Path.exists, (self.path / name for name in leaving)):
            if any(source.exists() and path.samefile(source) for source in self.inputs):
                raise InputError(
                    f"This run would overwrite the input {path}. Choose another folder."
                )
        results = set().union(*recorded.values())
        for name in sorted(names):
            path = self.path / name
            taken = [path] if name in leaving and (name not in results or path.is_dir()) else []
            if taken := taken + [parent for parent in path.parents if parent.is_file()]:
                raise InputError(
                    f"{taken[0]} is in the way: no earlier run recorded it as a result. Move it, "
                    "or choose another folder for the results."
                )
        return sorted(leaving)

    def _plan(self, draft: Path, names: set[str]) -> tuple[list[str], list[str]]:
        """What leaves and what arrives, which includes the new list of results."""
        recorded = self.recorded()
        leaving = self._leaving(names, recorded)
        gone = names.union(self._displaced(names, recorded))
        for writer, files in recorded.items():
            recorded[writer] = {name: files[name] for name in files if name not in gone}
        written = {name: file_checksum(draft / name) for name in sorted(names)}
        recorded.setdefault(self.writer, {}).update(written)
        listing = json.dumps({writer: files for writer, files in recorded.items() if files})
        (draft / OWN_FILES).write_text(listing + "\n", encoding="utf-8")
        earlier_list = [OWN_FILES] if (self.path / OWN_FILES).exists() else []
        return [*leaving, *earlier_list], [OWN_FILES, *written]


def publish(draft: Path, folders: Iterable[ResultsFolder]) -> None:
    """Move a draft into these folders together: its destination, or subfolders of that.

    The draft is laid out as its destination is. Subfolders come first, and the destination gets
    the files that they leave.
    """
    leaving: list[Path] = []
    arriving: list[Path] = []
    unclaimed = {draft / name for name in files_in(draft)}
    with locked(root := destination(draft)):
        recover(root)
        for folder in folders:
            top = next(p for p in [folder.path, *folder.path.parents] if p.resolve() == root)
            place = folder.path.relative_to(top)
            files = {path for path in unclaimed if path.is_relative_to(draft / place)}
            unclaimed -= files
            names = {path.relative_to(draft / place).as_posix() for path in files}
            old, new = folder._plan(draft / place, names)
            leaving += [place / name for name in old]
            # A new folder appears in one step.
            arriving += [place / name for name in new] if folder.path.exists() else [place]
        move_in(draft, leaving, arriving)


def files_in(folder: Path) -> list[str]:
    """The relative paths of all the files under a folder, but for its list and its lock."""
    files = (p for p in folder.rglob("*") if p.is_file() and p.name not in (OWN_FILES, LOCK))
    return sorted(path.relative_to(folder).as_posix() for path in files)


def file_checksum(path: Path) -> str:
    """The SHA-256 of a file, in hexadecimal."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
