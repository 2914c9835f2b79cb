"""One module for each command. Each `run` gives the exit code."""
