"""One bot entered many times, with each value of some parameters."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product
from math import prod

from ofakind.bots.registry import Entry, parameters_of, read_parameters, split_names
from ofakind.errors import InputError, suggestion

Sweep = Mapping[str, Sequence[object]]  # each parameter's values


def swept(field: Sequence[Entry], sweep: Sweep, most: int) -> list[Entry]:
    """The field, with a bot for each combination in place of any that leaves those open."""
    if not isinstance(sweep, Mapping):
        raise InputError(
            f"a sweep gives each parameter's values, as in capacity = [3, 5], not {sweep!r}"
        )
    known = {
        key for entry in field for key in parameters_of(entry.cls) if key not in entry.parameters
    }
    for key, values in sweep.items():
        if key not in known:
            raise InputError(
                f"no bot leaves a parameter {key!r} to sweep. {suggestion(key, known)}"
            )
        if not isinstance(values, list | tuple | range) or not values:
            raise InputError(f"the sweep of {key} must be a list of values, not {values!r}")
    entries: list[Entry] = []
    for entry in field:
        keys = [k for k in sweep if k in parameters_of(entry.cls) and k not in entry.parameters]
        if len(entries) + prod(len(sweep[key]) for key in keys) > most:
            raise InputError(f"the sweep makes more bots than the limit of {most}")
        combinations = product(*(dict.fromkeys(f"{k}={_typed(v)}" for v in sweep[k]) for k in keys))
        entries += (_with(entry, ",".join(listed)) for listed in combinations)
    return entries


def read_sweep(options: Sequence[str]) -> dict[str, list[str]]:
    """The sweep in options such as `capacity=3,5,7`."""
    sweep: dict[str, list[str]] = {}
    for key, _, values in (option.partition("=") for option in options):
        if not values.strip():
            raise InputError(f"--sweep {key} should look like capacity=3,5,7")
        sweep.setdefault(key.strip(), []).extend(split_names(values))
    return sweep


def _typed(value: object) -> str:
    """A value as it is typed in a bot's name."""
    plain = isinstance(value, str) and (value[:1] in "'\"([" or not set(value) & set(",[]()"))
    return str(value) if plain and value else repr(value)


def _with(entry: Entry, listed: str) -> Entry:
    if not listed:
        return entry
    parameters = {
        **entry.parameters,
        **read_parameters(listed, entry.cls, entry.name, entry.parameters),
    }
    opening = f"{entry.name[:-1]}," if entry.name.endswith("]") else f"{entry.name}["
    return replace(entry, name=f"{opening}{listed}]", parameters=parameters)
