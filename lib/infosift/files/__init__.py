"""Tables as people save them: reading them into typed columns, and writing CSV safely."""

from infosift.files.drafts import draft_for, locked, move_in, recover, writing_to
from infosift.files.folders import ResultsFolder, file_checksum, files_in, publish
from infosift.files.options import InputError, ReadOptions
from infosift.files.read import TableFile, read_file
from infosift.files.write import write_csv
