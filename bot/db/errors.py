"""What can be wrong with the database or its folder."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.db.url import Location
from bot.errors import InputError


class StorageError(Exception):
    """The database is full, locked, read-only, damaged or out of reach.

    Nothing was changed, unless the connection was lost during the commit itself.
    """


class DataFault(Enum):
    OLD_SQLITE = auto()
    FOLDER_IN_USE = auto()
    FOLDER_UNUSABLE = auto()
    CANNOT_OPEN = auto()
    CANNOT_WRITE = auto()
    READ_ONLY = auto()
    NO_DATABASE = auto()
    MISSING_BESIDE_BACKUPS = auto()
    NEWER_FORMAT = auto()
    NOT_OURS = auto()
    DAMAGED = auto()
    LACKS_COLUMN = auto()
    LOST_ROWS = auto()
    WRONG_TOTALS = auto()
    ALTERED_WORDS = auto()
    TARGET_IS_FOLDER = auto()
    TARGET_IS_DATABASE = auto()
    TARGET_IS_NO_BACKUP = auto()
    NO_SUCH_BACKUP = auto()
    SOURCE_IS_DATABASE = auto()
    NO_DRIVER = auto()
    BAD_URL = auto()
    CANNOT_CONNECT = auto()
    POOLED = auto()
    SERVER_FAILED = auto()
    NO_TABLES = auto()
    NOT_UTF8 = auto()
    OLDER_FORMAT = auto()
    TARGET_IS_NOT_EMPTY = auto()
    TARGET_IS_IN_USE = auto()
    COPY_DIFFERS = auto()


@dataclass(eq=False)
class DataError(InputError):
    """A problem for the host to fix. `detail` is a name, a number or the system's own report.

    `is_temporary` is set where a later start may succeed, as on a full disk.
    """

    fault: DataFault
    place: Location
    detail: str = ""
    is_temporary: bool = False
