"""Keeping a secret in the database so that only a repeat of the request can read it back."""

import hashlib
import hmac
from base64 import urlsafe_b64encode
from dataclasses import dataclass

from cryptography.fernet import Fernet
from django.http import HttpRequest


@dataclass(frozen=True)
class Cipher:
    key: bytes

    @classmethod
    def of(cls, request: HttpRequest) -> "Cipher":
        """The server keeps only a hash of a token or a key, so its database cannot remake this."""
        proof = [request.headers.get(name) for name in ("Authorization", "Idempotency-Key")]
        return cls(hashlib.sha256(ascii([*proof, request.session.session_key]).encode()).digest())

    def digest(self, text: str) -> str:
        """Unlike a plain hash, it is no help in guessing a password within the text."""
        return hmac.new(self.key, text.encode(), "sha256").hexdigest()

    def close(self, plain: bytes) -> bytes:
        return self._cipher().encrypt(plain)

    def open(self, sealed: bytes) -> bytes:
        return self._cipher().decrypt(sealed)

    def _cipher(self) -> Fernet:
        return Fernet(urlsafe_b64encode(hmac.digest(self.key, b"\0cipher", "sha256")))
