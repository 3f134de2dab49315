"""A withdrawn dataset comes only from the reader's own file. The rows here are invented."""

import hashlib

import pytest

from infosift import load_dataset, study
from infosift.datasets import load as datasets

ARFF = "@relation r\n@attribute dose real\n@attribute class {a,b}\n@data\n1,a\n2.5,b\n"
CHECKSUM = hashlib.sha256(b"dose,class\n1,a\n2.5,b\n").hexdigest()


@pytest.fixture
def own_copy(tmp_path, monkeypatch):
    table = datasets.catalogue().copy()
    table.loc["pima", "sha256"] = CHECKSUM
    monkeypatch.setattr(datasets, "catalogue", lambda: table)
    for variable in "HOME", "USERPROFILE":
        monkeypatch.setenv(variable, str(tmp_path))
    monkeypatch.setenv("INFOSIFT_DATA", "~")
    return tmp_path / "diabetes.arff"


def test_without_a_copy_it_is_skipped_with_the_reason(monkeypatch, capsys):
    monkeypatch.delenv("INFOSIFT_DATA", raising=False)
    assert not study.catalogue().loc["pima", "url"]
    assert list(study.load_labelled(["pima", "wine"])) == ["Wine"]
    message = capsys.readouterr().out
    assert all(word in message for word in ("withdrawn", "diabetes.arff", "INFOSIFT_DATA"))


def test_a_run_that_has_nothing_else_names_the_folder(own_copy):
    with pytest.raises(study.DatasetUnavailableError, match="No dataset is left") as error:
        study.load_labelled("pima")
    assert f"{own_copy.parent} has no diabetes.arff" in str(error.value)


@pytest.mark.parametrize(
    "text", [ARFF, "% a note\n" + ARFF, ARFF.replace("\n", "\r\n"), ARFF.replace("2.5", "2.50")]
)
def test_any_spelling_of_the_same_values_is_read(own_copy, text):
    own_copy.write_bytes(text.encode())
    X, y = load_dataset("pima")
    assert (X.to_dict("list"), y.tolist()) == ({"dose": [1, 2.5]}, ["a", "b"])


@pytest.mark.parametrize("text", [ARFF.replace("2.5", "2.6"), ARFF + "3,a\n", "<html>", ""])
def test_another_file_of_that_name_is_skipped(own_copy, text):
    own_copy.write_text(text)
    assert str(own_copy) in study.unavailable_datasets(["pima"])["pima"]
