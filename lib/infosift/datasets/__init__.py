"""The papers' datasets, and where the project's files are."""

from infosift.datasets.load import Dataset, catalogue, dataset_label, load_datasets, load_labelled
from infosift.datasets.resources import resource_path, runs_folder
