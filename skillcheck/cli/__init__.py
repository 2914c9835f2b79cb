"""The commands, the terminal and the language server. Each command's `run` gives the exit code."""

import gc
import sys

INTERRUPTED = 130


def main() -> None:
    # A run is short and makes few cycles, so collecting them only costs time.
    gc.disable()
    try:
        from skillcheck.cli.app import cli

        # On Windows click would expand wildcards, `~` and variables in arguments.
        cli(sys.argv[1:], prog_name="skillcheck")
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    finally:
        gc.freeze()
