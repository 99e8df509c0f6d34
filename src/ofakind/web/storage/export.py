"""Stored games as files that the other commands, and any spreadsheet, can read."""

import io
import zipfile
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from ofakind.tables.writing import save_table
from ofakind.web.storage.games import COLUMNS, StoredGame, columns, load_games, rows


def export(games: Iterable[StoredGame], folder: Path) -> list[Path]:
    """Write the tables, and a folder for each game with its record and any sheet and rulings."""
    from ofakind.explore.play.saving import save_sheet

    folder.mkdir(parents=True, exist_ok=True)
    tables: dict[str, list] = {name: [] for name in COLUMNS}
    written = []
    for game in games:
        for name, table in tables.items():
            table += rows(name, [game])
        record, own = game.record, folder / f"game-{game.room.number}"
        own.mkdir(exist_ok=True)
        record.save(own / "game.json")
        if record.rounds:
            save_sheet(record, own / "sheet.csv")
        written += sorted(own.glob("[!.]*"))
    for name, table in tables.items():
        written.append(folder / f"{name}.csv")
        save_table(written[-1], columns(name), table)
    return written


def zipped(source: Path, anonymous: bool, in_play: frozenset[int]) -> bytes:
    """The export as one file, less the games in play, whose cards are still secret."""
    games = (g for g in load_games(source, anonymous=anonymous) if g.room.number not in in_play)
    packed = io.BytesIO()
    with TemporaryDirectory() as draft, zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as file:
        for path in export(games, Path(draft)):
            file.write(path, path.relative_to(draft))
    return packed.getvalue()
