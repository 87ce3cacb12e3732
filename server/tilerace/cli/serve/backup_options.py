"""The option of `serve` that turns on daily backups."""

from tempfile import TemporaryFile
from typing import Annotated

import typer

from tilerace.cli.store_options import home_expanded
from tilerace.operations.backup.schedule import BackupConfig
from tilerace_engine.errors import BadInput

BackupFolder = Annotated[
    str | None,
    typer.Option(
        "--backup-dir",
        metavar="DIR",
        envvar="TILERACE_BACKUP_DIR",
        help="Export here at the start and then daily, and keep seven.",
    ),
]


def chosen_backups(typed: str | None) -> BackupConfig | None:
    if typed is None:
        return None
    if not typed.strip():
        raise BadInput("--backup-dir must not be blank: name a folder")
    folder = home_expanded(typed).absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except OSError as error:
        cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise BadInput(
            f"cannot write in {folder}: {cause}; give --backup-dir a folder you can write"
        ) from None
    return BackupConfig(folder)
