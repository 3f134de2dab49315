"""Tables as people save them: reading them into typed columns, and writing CSV safely."""

from infosift.files.folders import ResultsFolder, replacing, scratch_folder
from infosift.files.options import InputError, ReadOptions
from infosift.files.read import TableFile, read_file
from infosift.files.write import write_csv
