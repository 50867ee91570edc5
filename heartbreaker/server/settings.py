"""The settings that depend on how and where the server is run."""

import os
from hashlib import sha256

from csp.constants import NONE, SELF

from heartbreaker import data
from heartbreaker.resources import STATIC
from heartbreaker.server import address, logs, sqlite_file, static

sqlite_file.refuse_too_old()

# Set by `serve --debug`, which serves only this machine.
DEBUG = os.environ.get("HEARTBREAKER_TRACEBACKS") == "on loopback"
SECRET_KEY = data.secret_key()
DATABASES = {"default": data.database()}

# The address that people type, behind a proxy; and the one that `serve` found on the network.
PUBLIC_URL = address.origin(os.environ.get("HEARTBREAKER_URL", ""))
# Every URL is mounted under this, so `reverse` includes it on any thread.
PATH_PREFIX = address.path_prefix(os.environ.get("HEARTBREAKER_URL", ""))
SESSION_COOKIE_PATH = CSRF_COOKIE_PATH = f"{PATH_PREFIX}/"
_INSTALLATION = sha256(f"cookies {SECRET_KEY}".encode()).hexdigest()[:8]
SESSION_COOKIE_NAME = f"heartbreaker-{_INSTALLATION}-session"
CSRF_COOKIE_NAME = f"heartbreaker-{_INSTALLATION}-csrf"
MESSAGE_COOKIE_NAME = f"heartbreaker-{_INSTALLATION}-messages"
LAN_URL = os.environ.get("HEARTBREAKER_LAN_URL", "")
ALLOWED_HOSTS = address.allowed_hosts("http://localhost" if DEBUG else PUBLIC_URL)
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []

if PUBLIC_URL.startswith("https:"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = PUBLIC_URL.removeprefix("https://")
    # HSTS binds the whole host, which under a path is not ours to decide for.
    SECURE_HSTS_SECONDS = 0 if PATH_PREFIX else 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
else:
    # Over plain HTTP browsers ignore this header, and complain of it.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

SERVER_MIDDLEWARE = [
    "heartbreaker.server.health.answer_health_checks",
    "heartbreaker.server.logs.log_requests",
    *(["heartbreaker.server.middleware.refuse_other_hosts"] if DEBUG else []),
    "heartbreaker.server.middleware.CompressPages",
    "heartbreaker.server.middleware.allow_any_id",
    "heartbreaker.server.middleware.write_in_turn",
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

# A body is refused unread past the first of these whose pattern is found in its path.
BODY_LIMITS = {"import": 64 * 2**20, "portrait|handouts/picture": 64 * 2**20, "": 4 * 2**20}
DATA_UPLOAD_MAX_MEMORY_SIZE = FILE_UPLOAD_MAX_MEMORY_SIZE = max(BODY_LIMITS.values())
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000
REQUESTS_PER_MINUTE = 6_000

STATIC_URL = PATH_PREFIX + static.versioned_root()
STATICFILES_DIRS = [STATIC] if STATIC.is_dir() else []
LOGGING = logs.configuration(os.environ.get("HEARTBREAKER_LOG", ""))
