"""Signed tokens. Only their keys are stored, so nobody can read a token out of the database."""

import secrets
from hashlib import sha256

from itsdangerous import BadSignature, Signer

LONGEST_TOKEN = 100


def new_key() -> str:
    return secrets.token_urlsafe(12)


class Tokens:
    """A token that was made for one `purpose` is no good for another.

    Until `use_secret` is called, tokens hold only in this process.
    """

    def __init__(self, purpose: str) -> None:
        self._purpose = purpose
        self.use_secret(secrets.token_urlsafe())

    def use_secret(self, secret: str) -> None:
        self._signer = Signer(secret, self._purpose, key_derivation="hmac", digest_method=sha256)

    def of(self, key: str) -> str:
        """Returns the key's token.

        Signing the same key again gives the same token, so a link can be given out again without
        a write.
        """
        return self._signer.sign(key).decode()

    def key_in(self, token: str) -> str | None:
        """Returns None for a token that the bot did not make, and asks no database."""
        if len(token) > LONGEST_TOKEN or not token.isascii():
            return None
        try:
            return self._signer.unsign(token).decode()
        except BadSignature:
            return None
