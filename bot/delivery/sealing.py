"""Keeps an interaction's token unreadable on its way through the database.

The library takes 8 MB, so it is imported only by a process that has something to seal or unseal.
"""

from base64 import urlsafe_b64encode
from functools import cached_property
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cryptography.fernet import Fernet


class Sealer:
    def __init__(self, secret: str) -> None:
        """`secret` is something that all the processes know, and the database does not."""
        self._secret = secret.encode()

    def seal(self, words: str) -> str:
        return self._cipher.encrypt(words.encode()).decode()

    def unseal(self, sealed: str) -> str:
        from cryptography.fernet import InvalidToken

        try:
            return self._cipher.decrypt(sealed).decode()
        except InvalidToken:
            raise ValueError("it was altered, or sealed with another secret") from None

    @cached_property
    def _cipher(self) -> "Fernet":
        from cryptography.fernet import Fernet
        from cryptography.hazmat.primitives.hashes import SHA256
        from cryptography.hazmat.primitives.kdf.hkdf import HKDF

        key = HKDF(SHA256(), length=32, salt=None, info=b"paizhuo interaction tokens").derive(self._secret)
        return Fernet(urlsafe_b64encode(key))
