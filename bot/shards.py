"""Which servers a process serves. Discord deals them out to shards by their IDs."""

from dataclasses import dataclass

_ID_BITS_BELOW_TIME = 22


def shard_of(server_id: int, count: int) -> int:
    return (server_id >> _ID_BITS_BELOW_TIME) % count


def shard_in_sql(server_id: str, count: str) -> str:
    """Returns `shard_of` as an expression. The arguments are SQL too."""
    return f"({server_id} >> {_ID_BITS_BELOW_TIME}) % {count}"


@dataclass(frozen=True, slots=True)
class Shards:
    """Some of `count` shards. A process that serves every server needs no count, and has 1 of 1.

    >>> odd = Shards(2, (1,))
    >>> odd.serves(1 << 22), odd.serves(2 << 22), odd.share, str(odd)
    (True, False, 0.5, '1 of 2')
    """

    count: int = 1
    ids: tuple[int, ...] = (0,)

    def __str__(self) -> str:
        return f"{','.join(map(str, self.ids))} of {self.count}"

    @property
    def share(self) -> float:
        return len(self.ids) / self.count

    @property
    def are_all(self) -> bool:
        return len(self.ids) == self.count

    @property
    def include_first(self) -> bool:
        """The process with shard 0 gets the DMs, and does the work that needs doing only once."""
        return 0 in self.ids

    @property
    def condition(self) -> str:
        """Returns `serves` as SQL, for a row with a `server_id`."""
        if self.are_all:
            return "TRUE"
        ids = ", ".join(f"{shard:d}" for shard in self.ids)
        return f"{shard_in_sql('server_id', f'{self.count:d}')} IN ({ids})"

    def serves(self, server_id: int) -> bool:
        return shard_of(server_id, self.count) in self.ids


ALL_SHARDS = Shards()
