"""`python -m infosift.cli`, for where the `infosift` script is not on the path."""

from infosift.cli.main import main

main(prog_name="infosift")
