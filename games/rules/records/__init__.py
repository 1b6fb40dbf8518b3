"""Reading and writing game records. See docs/records.md."""

from games.rules.records.reader import Entry, read_records, record_kind
from games.rules.records.record import Ending, Record, Result
from games.rules.records.writer import FORMATS, can_be_written, write_record

__all__ = [
    "FORMATS",
    "Ending",
    "Entry",
    "Record",
    "Result",
    "can_be_written",
    "read_records",
    "record_kind",
    "write_record",
]
