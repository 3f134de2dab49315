"""`python -m infosift.cli`, for where the `infosift` script is not on the path."""

import os
import sys

# `-m` puts the working folder first on the path, where a user's file would hide a library.
if not sys.flags.safe_path and sys.path[0] == os.getcwd():
    sys.path.append(sys.path.pop(0))

from infosift.cli.main import main

main(prog_name="infosift")
