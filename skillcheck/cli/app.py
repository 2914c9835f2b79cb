"""The command line. Each command imports what it needs when it runs."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from skillcheck import __version__
from skillcheck.cli import INTERRUPTED, console
from skillcheck.model.errors import Refusal
from skillcheck.model.escaping import for_terminal

F = TypeVar("F", bound=Callable[..., Any])

_REPORTS = ("text", "json", "github", "sarif", "markdown")


class _Commands(click.Group):
    """The one error boundary: whatever stops a command is a line on stderr and exit code 2."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            ctx.exit(super().invoke(ctx) or 0)
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except KeyboardInterrupt:
            ctx.exit(INTERRUPTED)
        except Refusal as refusal:
            message = str(refusal)
        except MemoryError:
            message = "there is not enough memory; list what need not be read under `exclude`"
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


def _outputs(_: click.Context, __: click.Parameter, values: tuple[str, ...]) -> list[tuple[str, Path]]:
    pairs = [value.partition("=") for value in values]
    if not all(format in _REPORTS and file for format, _, file in pairs):
        raise click.BadParameter(f"write FORMAT=FILE, where FORMAT is one of {', '.join(_REPORTS)}")
    return [(format, Path(file)) for format, _, file in pairs]


_PATH = click.Path(path_type=Path, readable=False)
_path = click.argument("path", type=_PATH, default=".")
_root = click.option("--root", type=_PATH, default=".", help="The repository, if it is not this folder.")
_also = click.option(
    "--also", multiple=True, metavar="FORMAT=FILE", callback=_outputs, help="Write another report to a file."
)
_host = _names("--host", "HOST", "Judge every SKILL.md by these hosts.")
_tracked = click.option("--tracked", is_flag=True, help="See only the files that git tracks.")
_no_cache = click.option("--no-cache", is_flag=True, help="Neither read nor write the cache.")


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="skillcheck")
def cli() -> None:
    """Check the docs of agent tools against the C# behind them, and skills against the hosts that load them.

    Exit 0: clean, or synced. 1: errors found. 2: could not check, or refused to write.
    """


@cli.command()
@_path
@_format(*_REPORTS)
@_also
@click.option("--since", metavar="REV", help="Report only what this revision did not have.")
@click.option("--release", metavar="TAG", help="Compare this tag with the version and the changelog.")
@_names("--select", "RULE", "Run only these rules, and show every finding in full.")
@_names("--ignore", "RULE", "Leave these rules out.")
@_host
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@_tracked
@_no_cache
@click.option("--write-baseline", is_flag=True, help="Record today's findings, so that only new ones fail.")
def check(**options: Any) -> int:
    """Report what is wrong in a folder, a file or a .unitypackage."""
    from skillcheck.cli import check

    return check.run(**options)


@cli.command()
@_path
@click.option("--all", "everything", is_flag=True, help="Take the code to be right, and apply every fix.")
@click.option("--since", metavar="REV", help="Fix only what is new since this revision, and follow renames.")
@click.option("--diff", is_flag=True, help="Print the patch and write nothing; exit 1 if there is one.")
@click.option("--exit-code", is_flag=True, help="Exit 1 if anything was written.")
@_names("--select", "RULE", "Apply the fixes of these rules, including those that need consent.")
@_names("--ignore", "RULE", "Leave out the fixes of these rules.")
@_host
@_tracked
@_no_cache
def sync(**options: Any) -> int:
    """Rewrite stale counts, tables and generated blocks; with --all, mend the docs."""
    from skillcheck.cli import sync

    return sync.run(**options)


@cli.command()
@click.argument("old")
@click.argument("new", required=False)
@_root
@_format("text", "json", "markdown")
@_no_cache
def changes(**options: Any) -> int:
    """List what changed in the tools from revision OLD to NEW, or to the working tree."""
    from skillcheck.cli import changes

    return changes.run(**options)


@cli.command()
@_path
@_format("text", "json")
@_tracked
@_no_cache
def inventory(**options: Any) -> int:
    """List the tools that the code declares, as an agent sees them."""
    from skillcheck.cli import inventory

    return inventory.run(**options)


@cli.command()
@click.argument("results", nargs=-1, required=True, type=_PATH)
@click.option("--lane", required=True, metavar="KEY", help="The lane of the floors file.")
@_root
@_format(*_REPORTS)
@_also
def floors(**options: Any) -> int:
    """Compare passed NUnit 3 test cases with the floors of a lane."""
    from skillcheck.cli import floors

    return floors.run(**options)


@cli.command()
@_path
@_format("text", "json")
@_names("--host", "HOST", "Show only these hosts.")
@_tracked
@_no_cache
def hosts(**options: Any) -> int:
    """Show what each host makes of each SKILL.md."""
    from skillcheck.cli import hosts

    return hosts.run(**options)


@cli.command()
@_path
def init(path: Path) -> int:
    """Find how the repository declares its tools, and write .skillcheck.yaml."""
    from skillcheck.cli import init

    return init.run(path)


@cli.command()
@click.argument("rule", required=False)
@_format("text", "json", "markdown")
def explain(rule: str | None, format: str) -> int:
    """Explain one rule, or list them all."""
    from skillcheck.cli import explain

    return explain.run(rule, format)


@cli.command()
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # some editors always pass it
def lsp() -> int:
    """Serve findings to an editor, on standard input and output."""
    from importlib.util import find_spec

    if not find_spec("pygls"):
        raise Refusal("the language server needs pygls; install skillcheck with its extra `lsp`")
    from skillcheck.cli.lsp import server

    return server.run()
