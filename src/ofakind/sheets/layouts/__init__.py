"""From a table in any layout to a sheet of rounds, prompts and answers."""
