"""Compressed files and archives."""

import bz2
import gzip
import io
import lzma
import zipfile

import pyarrow as pa
import pytest

from infosift.files import InputError, limits

TEXT = b"x,y\n1.5,a\n2.5,b\n"


def zipped(content, names=("data/t.csv", "__MACOSX/data/._t.csv")):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name in names:
            archive.writestr(name, content)
    return buffer.getvalue()


PACKERS = {
    "t.csv.GZ": gzip.compress,
    "t.csv.bz2": bz2.compress,
    "t.csv.xz": lzma.compress,
    "t.csv.zst": lambda content: pa.compress(content, "zstd", asbytes=True),
    "t.csv.lz4": lambda content: pa.compress(content, "lz4", asbytes=True),
    "t.zip": zipped,
}


@pytest.mark.parametrize("name", PACKERS)
def test_a_packed_table_is_read_whole_or_not_at_all(read, name):
    packed = PACKERS[name](TEXT)
    assert read(packed, name=name).frame["x"].tolist() == [1.5, 2.5]
    for broken in (packed[:-9], TEXT):
        with pytest.raises(InputError, match="Cannot read"):
            read(broken, name=name)


@pytest.mark.parametrize("name", PACKERS)
def test_a_bomb_is_refused(read, name, monkeypatch):
    monkeypatch.setattr(limits, "ALWAYS_UNPACKED_BYTES", 1000)
    with pytest.raises(InputError, match="unpacks to about"):
        read(PACKERS[name](TEXT + b"1,a\n" * 300_000), name=name)


def test_the_inner_name_gives_the_format(read):
    arff = b"@relation r\n@attribute x {1,2}\n@data\n2\n"
    assert read(gzip.compress(arff), name="t.arff.gz").frame["x"].tolist() == ["2"]
    assert read(zipped(arff, ["../t.arff"]), name="t.zip").frame["x"].tolist() == ["2"]


def test_an_archive_of_several_files_lists_them(read):
    with pytest.raises(InputError, match=r"2 files 'train\.csv' 'test\.csv'"):
        read(zipped(TEXT, ["train.csv", "test.csv"]), name="t.zip")
