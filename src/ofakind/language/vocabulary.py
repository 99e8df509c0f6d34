"""The model-written categories and their members, from `data/vocabulary`."""

from functools import cache

from ofakind.resources import resource

Member = tuple[str, ...]  # its usual name, then its other names


@cache
def vocabulary() -> dict[str, tuple[Member, ...]]:
    """Each category's members, in the order that they come to mind."""
    categories: dict[str, tuple[Member, ...]] = {}
    for path in sorted(resource("data", "vocabulary").glob("*.tsv")):
        for line in path.read_text("utf-8").splitlines()[1:]:
            category, members = line.split("\t")
            categories[category] = tuple(tuple(m.split(" | ")) for m in members.split("; "))
    return categories
