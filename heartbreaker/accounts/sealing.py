"""Keeping a secret in the database so that only a repeat of the request can read it back."""

import hashlib
import hmac
import secrets
from dataclasses import dataclass

from django.http import HttpRequest

NONCE = 16


@dataclass(frozen=True)
class Seal:
    key: bytes

    @classmethod
    def of(cls, request: HttpRequest) -> "Seal":
        """The server keeps only a hash of a token or a key, so its database cannot remake this."""
        proof = [request.headers.get(name) for name in ("Authorization", "Idempotency-Key")]
        return cls(hashlib.sha256(ascii([*proof, request.session.session_key]).encode()).digest())

    def digest(self, text: str) -> str:
        """Unlike a plain hash, it is no help in guessing a password within the text."""
        return hmac.new(self.key, text.encode(), "sha256").hexdigest()

    def close(self, plain: bytes) -> bytes:
        nonce = secrets.token_bytes(NONCE)
        return nonce + self._masked(nonce, plain)

    def open(self, sealed: bytes) -> bytes:
        return self._masked(sealed[:NONCE], sealed[NONCE:])

    def _masked(self, nonce: bytes, data: bytes) -> bytes:
        pad = hashlib.shake_256(self.key + nonce).digest(len(data))
        return bytes(byte ^ mask for byte, mask in zip(data, pad, strict=True))
