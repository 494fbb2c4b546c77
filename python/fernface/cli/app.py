"""Finds the commands, runs the one asked for, and reports bad input in one line."""

import gc
import importlib
import io
import os
import pkgutil
import sys
from collections.abc import Sequence

import typer

from fernface._support.errors import USER_ERRORS, describe
from fernface._support.messages import show_warnings_plainly
from fernface._support.signature import signing
from fernface._support.version import VERSION
from fernface.cli.signals import exit_on_termination
from fernface.cli.terminal import say
from fernface.simd import level

_GROUPS = {
    "train": "Train a model on your own data.",
    "evaluate": "Measure a model on annotated data.",
}


def run(arguments: Sequence[str] | None) -> None:
    words = list(sys.argv[1:] if arguments is None else arguments)
    if "--ray" in words:
        words = importlib.import_module("fernface.cli.bulk").with_ray_address(words)
    if arguments is None:
        show_warnings_plainly()
        if isinstance(sys.stdout, io.TextIOWrapper):
            # Windows would write records in its code page, and double the line ends of CSV.
            sys.stdout.reconfigure(encoding="utf-8", newline="\n")
        sys.argv[1:] = words  # on Windows, Typer expands *.jpg only if it reads these itself
    try:
        with exit_on_termination(), signing():
            _build(words)(None if arguments is None else words, prog_name="fernface")
    except BrokenPipeError:
        # Python would complain again when it flushes standard output at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except USER_ERRORS as error:
        say(f"fernface: {describe(error)}")
        sys.exit(1)


def _build(arguments: list[str]) -> typer.Typer:
    app = typer.Typer(
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["--help", "-h"]},
    )
    app.callback()(_root)
    if _add_commands(app, "commands", arguments[:1]):
        return app
    for name, summary in _GROUPS.items():
        group = typer.Typer(help=summary, no_args_is_help=True)
        _add_commands(group, name, arguments[1:2] if arguments[:1] == [name] else [])
        app.add_typer(group, name=name)
    return app


def _add_commands(app: typer.Typer, package: str, asked: list[str]) -> bool:
    """Add the `command` of each module in a package, or only the one asked for, to start quickly."""
    folder = importlib.import_module(f"fernface.cli.{package}").__path__
    modules = {module.name.replace("_", "-"): module.name for module in pkgutil.iter_modules(folder)}
    chosen = [name for name in asked if name in modules]
    for name in chosen or modules:
        command = importlib.import_module(f"fernface.cli.{package}.{modules[name]}").command
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return bool(chosen)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"fernface {VERSION} ({level()})")
        raise typer.Exit


def _root(
    version: bool = typer.Option(
        False, "--version", callback=_show_version, is_eager=True, help="Show the version."
    ),
) -> None:
    """Find faces, place landmarks, warp and recognise, offline on a CPU."""
    if not gc.isenabled():
        gc.freeze()
        gc.enable()
