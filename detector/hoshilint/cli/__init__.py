"""The command line. Each command parses its options, calls a job and prints."""

import atexit
import gc
import io
import sys
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from hoshilint import __version__

# Each command is the function of the same name in its module.
_MODULES = {
    "demo": "demo",
    "check": "check",
    "explain": "explain",
    "chart": "chart",
    "serve": "serve",
    "audit": "audit",
    "probe": "probe",
    "policies": "policies",
    "eval": "evaluate",
    "review": "review",
    "compare": "compare",
    "report": "report",
}
# Python collects after 700, which spends a twentieth of a cold `check` on modules that are never garbage.
_OBJECTS_BETWEEN_COLLECTIONS = 20_000


class _LazyCommands(TyperGroup):
    """Imports a command only when it is called or listed, so that `check` does not pay for the others."""

    def list_commands(self, ctx: Any) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        # An unknown name loads them all, for Typer to suggest the nearest.
        for name in [cmd_name] if cmd_name in _MODULES else self.list_commands(ctx):
            module = _MODULES[name]
            single = typer.Typer(add_completion=False, rich_markup_mode=None)
            function = getattr(import_module(f"{__name__}.{module}"), module)
            # Left to itself, the list of commands would cut a summary short rather than wrap it.
            single.command(name, short_help=(function.__doc__ or "").partition(".")[0] + ".")(function)
            self.commands[name] = typer.main.get_command(single)
        return self.commands.get(cmd_name)


app = typer.Typer(
    cls=_LazyCommands,
    help="Check LLM-written Japanese astrology reports against the calculated chart.",
    epilog="Exit status: 0 nothing flagged, 1 something flagged, 2 the call or some input could not be handled.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _show_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"hoshilint {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True)
    ] = False,
) -> None:
    pass


def main() -> None:
    atexit.register(gc.freeze)  # A last search for garbage would only delay the exit, by a twentieth of a `check`.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Pipes carry UTF-8 whatever the locale; a terminal keeps its own encoding.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
    app(prog_name="hoshilint")
