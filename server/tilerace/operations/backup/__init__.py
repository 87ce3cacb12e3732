"""Exporting a store, importing it again, and the daily backups of `serve`."""

from tilerace.operations.backup.export import Totals, check, export_lines, read_header
from tilerace.operations.backup.restore import (
    begin_import,
    end_import,
    require_whole,
    restore_format,
    restore_logs,
    restore_records,
)

__all__ = [
    "Totals",
    "begin_import",
    "check",
    "end_import",
    "export_lines",
    "read_header",
    "require_whole",
    "restore_format",
    "restore_logs",
    "restore_records",
]
