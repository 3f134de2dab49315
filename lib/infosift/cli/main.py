"""The `infosift` command group. Each command loads only when it is asked for."""

import os
from importlib import import_module
from pathlib import Path
from typing import Any

import click

import infosift

# Each is the name of a module here, and of the click command in that module.
COMMANDS = ("reproduce", "select", "sweep")


def tell(news: str) -> None:
    """Say how the work is going, apart from its results."""
    click.echo(news, err=True)


class UserPath(click.Path):
    """A path that may begin with `~`, which a shell leaves as it is in quotes and in `--out=~`."""

    def __init__(self, **checks: Any) -> None:
        super().__init__(path_type=Path, **checks)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return super().convert(os.path.expanduser(value), param, ctx)


class LazyGroup(click.Group):
    """Keeps one command's imports out of another's start-up time."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        return getattr(import_module(f"infosift.cli.{cmd_name}"), cmd_name)

    def invoke(self, ctx: click.Context) -> None:
        from infosift.files import InputError

        try:
            super().invoke(ctx)
        except InputError as error:
            raise click.UsageError(str(error)) from error
        except OSError as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(infosift.__version__)
def main() -> None:
    """Discretize and select features, and reproduce five papers that do so."""
