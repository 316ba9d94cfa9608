"""The `gassy` command's entry point."""

import importlib
import io
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from gassy_common import __version__
from gassy_common.errors import UserError

# Each is the function `command` in the module of its name, in gassy_tools.commands.
COMMANDS = {
    "bench": "See, hear, break and play with the simulated cow, in a browser.",
    "build": "Make one file to drag onto a Pico: MicroPython, firmware, sounds and settings.",
    "calibrate": "Set-up's manual step: find the gate's two positions from the keyboard.",
    "doctor": (
        "Test a connected toy. The exit status is 0 for a pass, 1 for a fail, 2 for no test."
    ),
    "flash": "Install Gassy on a new Pico, or update a toy and keep what is hers.",
    "play": "Play a cow game. With no players named, bots play it.",
    "print": "Write the whole toy for a 3D printer, with a parts list.",
    "run": "Play scenario files on the simulated toy; the built-in tour if none is named.",
    "sdcard": "Write Gassy's sounds to the card of a DFPlayer Mini.",
    "settings": "Show a connected toy's settings, or change some: gassy settings volume=3.",
    "setup": "Prove a newly wired toy step by step, name each mistake, and mend her settings.",
    "soak": "Soak random toys in play and faults, on every core.",
}


def _show_version(wanted: bool) -> None:
    if wanted:
        print("gassy", __version__)
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_show_version)
    ] = False,
) -> None:
    """Build, simulate, flash and play with Gassy, the toy cow."""


def _not_loaded() -> None:
    """Holds a command's place in the list that --help shows."""


def make_app(arguments: Sequence[str]) -> typer.Typer:
    """Loads only the command that the arguments name, so that none waits for another's imports."""
    named = next((word for word in arguments if not word.startswith("-")), None)
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback()(_options)
    for name, summary in COMMANDS.items():
        command = _not_loaded
        if name == named:
            command = importlib.import_module(f"gassy_tools.commands.{name}").command
        app.command(name, help=summary)(command)
    return app


def _run() -> None:
    try:
        make_app(sys.argv[1:])()
    finally:
        try:
            sys.stdout.flush()
        except OSError:
            # Left open, it would fail again as Python exits, and change the status.
            sys.stdout.close()
            raise


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name or a title that the terminal cannot show must not end the command.
        sys.stdout.reconfigure(errors="replace")
    try:
        _run()
    except UserError as error:
        print(f"gassy: {error}", file=sys.stderr)
        sys.exit(2)
    except OSError as error:
        # A full disk can also stop a scratch file, or output that is redirected.
        where = f"{error.filename}: " if error.filename else ""
        print(f"gassy: {where}{error.strerror or error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
