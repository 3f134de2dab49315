"""A table's cells as they were typed, put by until it is known which columns are wanted."""

from tempfile import SpooledTemporaryFile

import pyarrow as pa

_MAX_BYTES_IN_MEMORY = 100_000_000


class TypedCells:
    """A large table's text outweighs its numbers, so it waits in a nameless temporary file."""

    def __init__(self) -> None:
        self.file = SpooledTemporaryFile(_MAX_BYTES_IN_MEMORY)  # noqa: SIM115
        self.starts: dict[str, int] = {}

    def put(self, name: str, cells: pa.ChunkedArray) -> None:
        """Keep a column."""
        self.starts[name], table = self.file.seek(0, 2), pa.table([cells], [name])
        with pa.ipc.new_stream(self.file, table.schema) as stream:
            stream.write_table(table)

    def get(self, name: str) -> pa.ChunkedArray:
        """A column that was kept."""
        self.file.seek(self.starts[name])
        return pa.ipc.open_stream(self.file).read_all()[0]

    def close(self) -> None:
        """Drop all the columns."""
        self.file.close()
