"""The command line: one thin module per command, with `add_arguments` and `run`."""
