"""Servers' own word lists, and their rulings."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.db.session import Session
from bot.engine.puzzles.pool import Puzzle
from bot.engine.words import ENGLISH
from bot.features.servers.rules.settings import LANGUAGE
from bot.features.servers.store import servers
from bot.features.words.rules.rulings import Rulings
from bot.features.words.rules.vocabulary import Packed
from bot.runtime.stored_data import StoredData, deleting_from
from bot.sources.languages import language_of, or_english

_TABLES = ("rulings", "word_list_parts", "word_lists")
STORED_DATA = StoredData(_TABLES, erase_server=deleting_from(*_TABLES))


class ListInfo(NamedTuple):
    file_name: str
    words: int
    uploaded_at: int
    language: str


def servers_with_own_words(db: Session) -> set[int]:
    sql = "SELECT server_id FROM word_lists UNION SELECT server_id FROM rulings"
    return set(db.column(sql))


def has_own_words(db: Session, server_id: int) -> bool:
    sql = """SELECT 1 FROM word_lists WHERE server_id = :id
             UNION ALL SELECT 1 FROM rulings WHERE server_id = :id LIMIT 1"""
    return db.row(sql, id=server_id) is not None


def info(db: Session, server_id: int) -> ListInfo | None:
    sql = (
        "SELECT file_name, words, uploaded_at, word_language FROM word_lists WHERE server_id = :id"
    )
    return ListInfo(*row) if (row := db.row(sql, id=server_id)) else None


def packed(db: Session, server_id: int) -> Packed:
    sql = "SELECT length, levels FROM word_list_parts WHERE server_id = :server_id"
    return dict(map(tuple, db.rows(sql, server_id=server_id)))


def key_and_language(db: Session, server_id: int) -> tuple[str | None, str | None]:
    """Returns the name that caches know the server's list by, if it has one, and its language."""
    sql = "SELECT list_key, word_language FROM word_lists WHERE server_id = :id"
    if row := db.row(sql, id=server_id):
        return row["list_key"] or f"list of {server_id}", row[1]  # Format 1 stored no key.
    return None, None


def language_of_words(db: Session, server_id: int | None) -> str:
    _key, own = key_and_language(db, server_id or 0)
    return own or servers.settings(db, server_id or 0)[LANGUAGE]


def replace_list(db: Session, server_id: int, about: ListInfo, parts: Packed, key: str) -> None:
    remove_list(db, server_id)
    db.run(
        """INSERT INTO word_lists
               (server_id, file_name, words, uploaded_at, list_key, word_language)
           VALUES (:server_id, :file_name, :words, :uploaded_at, :key, :language)""",
        server_id=server_id,
        key=key,
        **about._asdict(),
    )
    db.run_each(
        """INSERT INTO word_list_parts (server_id, length, levels)
           VALUES (:server_id, :length, :levels)""",
        [{"server_id": server_id, "length": n, "levels": levels} for n, levels in parts.items()],
    )


def remove_list(db: Session, server_id: int) -> None:
    for table in ("word_list_parts", "word_lists"):
        db.run(f"DELETE FROM {table} WHERE server_id = :server_id", server_id=server_id)


def rulings(db: Session, server_id: int) -> Rulings:
    sql = "SELECT word, is_allowed FROM rulings WHERE server_id = :server_id"
    rows = db.rows(sql, server_id=server_id)
    allowed = frozenset(word for word, is_allowed in rows if is_allowed)
    return Rulings(allowed, frozenset(word for word, _ in rows) - allowed)


def respelled(stored: Rulings, language: str) -> Rulings:
    """Spells rulings in a language's letters, since they may have been made in another."""
    if not stored or or_english(language) == ENGLISH:
        return stored
    return stored.respelled(language_of(language).key)


def rule(db: Session, server_id: int, words: Iterable[str], is_allowed: bool) -> None:
    db.run_each(
        """INSERT INTO rulings (server_id, word, is_allowed) VALUES (:server_id, :word, :is_allowed)
           ON CONFLICT (server_id, word) DO UPDATE SET is_allowed = :is_allowed""",
        [{"server_id": server_id, "word": word, "is_allowed": is_allowed} for word in words],
    )


def remove_rulings(db: Session, server_id: int, words: Iterable[str]) -> None:
    db.run_each(
        "DELETE FROM rulings WHERE server_id = :server_id AND word = :word",
        [{"server_id": server_id, "word": word} for word in words],
    )


def all_blocked_words(db: Session, server_id: int | None, language: str) -> frozenset[str]:
    sql = "SELECT word FROM rulings WHERE server_id = :server_id AND NOT is_allowed"
    stored = Rulings(blocked=frozenset(db.column(sql, server_id=server_id)))
    return respelled(stored, language).blocked


def blocked_words(db: Session, server_id: int | None, puzzle: Puzzle) -> frozenset[str]:
    """The words of a puzzle's length that the bot must not volunteer, even if it accepts them."""
    blocked = all_blocked_words(db, server_id, puzzle.language)
    return frozenset(word for word in blocked if len(word) == len(puzzle.start))
