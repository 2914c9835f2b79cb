"""The command line. Each command imports what it needs when it runs."""

import gc
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from skillcheck import __version__
from skillcheck.former import console
from skillcheck.former.errors import Refusal
from skillcheck.former.escaping import for_terminal

F = TypeVar("F", bound=Callable[..., Any])

_REPORTS = ("text", "json", "github", "sarif", "markdown")


class _Commands(click.Group):
    """The one error boundary: whatever stops a command is a line on stderr and exit code 2."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            ctx.exit(super().invoke(ctx) or 0)
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except Refusal as refusal:
            message = str(refusal)
        except Exception as error:
            if os.environ.get("SKILLCHECK_DEBUG"):
                raise
            message = f"skillcheck itself failed: {error!r}. SKILLCHECK_DEBUG=1 shows where; please report it"
        console.say(f"{click.style('error', fg='red', bold=True)}: {for_terminal(message)}", err=True)
        ctx.exit(2)


def _names(flag: str, metavar: str, help: str) -> Callable[[F], F]:
    def split(_: click.Context, __: click.Parameter, values: tuple[str, ...]) -> list[str]:
        return [name for value in values for name in value.replace(",", " ").split()]

    return click.option(flag, multiple=True, metavar=f"{metavar}[,...]", callback=split, help=help)


def _format(*formats: str) -> Callable[[F], F]:
    return click.option("--format", type=click.Choice(formats), default="text", show_default=True)


_path = click.argument("path", type=click.Path(path_type=Path, readable=False), default=".")
_host = _names("--host", "HOST", "Judge every SKILL.md by these hosts.")
_tracked = click.option("--tracked", is_flag=True, help="See only the files that git tracks.")
_no_cache = click.option("--no-cache", is_flag=True, help="Neither read nor write the cache.")


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="skillcheck")
def cli() -> None:
    """Check agent skill docs against the C# behind them, and against the hosts that load them.

    Exit 0: clean, or synced. 1: errors found. 2: could not check, or refused to write.
    """


@cli.command()
@_path
@_format(*_REPORTS)
@_names("--select", "RULE", "Run only these rules, and show every finding in full.")
@_names("--ignore", "RULE", "Leave these rules out.")
@_host
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@_tracked
@_no_cache
@click.option("--write-baseline", is_flag=True, help="Record today's findings, so that only new ones fail.")
def check(**options: Any) -> int:
    """Report what is wrong in a folder, a file or a .unitypackage."""
    from skillcheck.former.commands import check

    return check.run(**options)


@cli.command()
@_path
@click.option("--diff", is_flag=True, help="Print the patch and write nothing; exit 1 if there is one.")
@click.option("--exit-code", is_flag=True, help="Exit 1 if anything was written.")
@_names("--select", "RULE", "Apply the fixes of these rules, including those that need consent.")
@_names("--ignore", "RULE", "Leave out the fixes of these rules.")
@_host
@_tracked
@_no_cache
def sync(**options: Any) -> int:
    """Rewrite stale counts, tables and generated blocks."""
    from skillcheck.former.commands import sync

    return sync.run(**options)


@cli.command()
@_path
@_format("text", "json")
@_tracked
@_no_cache
def inventory(**options: Any) -> int:
    """List the skills that the code declares."""
    from skillcheck.former.commands import inventory

    return inventory.run(**options)


@cli.command()
@click.argument("results", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@click.option("--lane", required=True, metavar="KEY", help="The lane of the floors file.")
@click.option(
    "--root", type=click.Path(path_type=Path), default=".", help="The repository that has the floors."
)
@_format(*_REPORTS)
def floors(**options: Any) -> int:
    """Compare passed NUnit 3 test cases with the floors of a lane."""
    from skillcheck.former.commands import floors

    return floors.run(**options)


@cli.command()
@_path
@_format("text", "json")
@_names("--host", "HOST", "Show only these hosts.")
@_tracked
@_no_cache
def hosts(**options: Any) -> int:
    """Show what each host makes of each SKILL.md."""
    from skillcheck.former.commands import hosts

    return hosts.run(**options)


@cli.command()
@_path
def init(path: Path) -> int:
    """Write a starting .skillcheck.yaml."""
    from skillcheck.former.commands import init

    return init.run(path)


@cli.command()
@click.argument("rule", required=False)
@_format("text", "json", "markdown")
def explain(rule: str | None, format: str) -> int:
    """Explain one rule, or list them all."""
    from skillcheck.former.commands import explain

    return explain.run(rule, format)


def main() -> None:
    # A run is short and makes few cycles, so collecting them only costs time.
    gc.disable()
    try:
        # On Windows click would expand wildcards, `~` and variables in arguments.
        cli(sys.argv[1:], prog_name="skillcheck")
    finally:
        gc.freeze()
