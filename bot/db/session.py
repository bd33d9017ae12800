"""The object that queries run on, inside a transaction."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, Protocol, TypeVar

ROWS_PER_DELETE = 50
LARGEST_ID = 2**63 - 1


class Row(Protocol):
    """A tuple whose values can also be had by their columns' names."""

    def __getitem__(self, key: int | str, /) -> Any: ...
    def __iter__(self) -> Iterator[Any]: ...
    def keys(self) -> Iterable[str]: ...


class Notice(NamedTuple):
    topic: str
    subject_id: int
    is_frequent: bool = False


class Session(ABC):
    """One transaction. SQL takes `:name` parameters, and must suit both databases."""

    def __init__(self) -> None:
        self.notices: list[Notice] = []

    @abstractmethod
    def rows(self, sql: str, /, **parameters: Any) -> list[Row]: ...

    def row(self, sql: str, /, **parameters: Any) -> Row | None:
        return next(iter(self.rows(sql, **parameters)), None)

    def column(self, sql: str, /, **parameters: Any) -> list[Any]:
        return [row[0] for row in self.rows(sql, **parameters)]

    def value(self, sql: str, /, **parameters: Any) -> Any:
        return next(iter(self.column(sql, **parameters)), None)

    def run(self, sql: str, /, **parameters: Any) -> None:
        self.rows(sql, **parameters)

    @abstractmethod
    def run_each(self, sql: str, parameter_sets: list[dict[str, Any]]) -> None: ...

    @abstractmethod
    def stream(self, sql: str, /, **parameters: Any) -> Iterator[Row]:
        """Yields rows as they are read, for a result that may not fit in memory."""

    @abstractmethod
    def delete_some(self, table: str, condition: str, /, **parameters: Any) -> bool:
        """Deletes a few of the rows that meet the condition, and says whether there were any."""

    @abstractmethod
    def lock(self, server_ids: Iterable[int]) -> None:
        """Adds servers to the owners of a write, waiting for their other writes to end."""

    @abstractmethod
    def format(self) -> int:
        """Returns the version of the stored format."""

    @abstractmethod
    def columns_of(self, table: str) -> list[str]: ...

    @abstractmethod
    def last_id(self, table: str, key: str) -> int:
        """Returns the highest ID that the table has given out, even to a row that is gone."""

    def notify(self, topic: str, subject_id: int, *, is_frequent: bool = False) -> None:
        """Tells the topic's listeners, in every process, if and when this transaction commits.

        A frequent notice is sent on after the commit, so other processes miss it if this one dies.
        """
        self.notices.append(Notice(topic, subject_id, is_frequent))


T = TypeVar("T")
Work = Callable[[Session], T]


def run_work(work: Work[T], db: Session) -> T:
    try:
        return work(db)
    except StopIteration as error:  # A future cannot hold this error, so the caller would hang.
        raise RuntimeError("A transaction raised StopIteration") from error
