import hashlib
import secrets

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone


def new_code() -> str:
    """For links that are their own proof: short enough for a small QR code, too long to guess."""
    return secrets.token_urlsafe(16)


def digest(secret: str) -> str:
    """Secrets that we generate are too long to guess, so a fast hash is enough."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class User(AbstractBaseUser):
    """A guest has a generated username and no password, until they choose their own."""

    username = models.CharField(max_length=150, unique=True)
    name = models.TextField()
    is_owner = models.BooleanField(default=False)
    is_guest = models.BooleanField(default=False)
    # Came in through the demo, which opens nothing else.
    is_demo = models.BooleanField(default=False)
    # Given so that a campaign's Discord webhook mentions them when they are waited on.
    discord_id = models.CharField(max_length=20, default="")
    joined_at = models.DateTimeField(default=timezone.now)

    objects = BaseUserManager["User"]()

    USERNAME_FIELD = "username"


class Server(models.Model):
    """What the owner has chosen. There is one row at most."""

    open_registration = models.BooleanField(default=False)
    private_webhooks = models.BooleanField(default=False)
    # The link that makes its opener the owner, until it has been used.
    owner_code = models.CharField(max_length=64, default="")

    def __str__(self) -> str:
        return "this server"

    @classmethod
    def current(cls) -> "Server":
        return cls.objects.first() or cls(pk=1)


class ApiToken(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.TextField()
    digest = models.CharField(max_length=64, unique=True)
    read_only = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name


class Receipt(models.Model):
    """The answer to a request that carried an `Idempotency-Key`."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=64)
    request = models.CharField(max_length=64)
    status = models.PositiveSmallIntegerField(default=0)
    headers = models.JSONField(default=dict)
    body = models.BinaryField(default=b"")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="one_receipt_a_key")]

    def __str__(self) -> str:
        return f"receipt {self.pk}"


class Tally(models.Model):
    """The requests that all workers have counted from one caller in one minute."""

    minute = models.BigIntegerField()
    who = models.CharField(max_length=64)
    requests = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["minute", "who"], name="one_tally")]

    def __str__(self) -> str:
        return f"{self.requests} requests in minute {self.minute}"
