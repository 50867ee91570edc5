"""The application's settings. Those that depend on how it is run are in `server.settings`."""

from datetime import timedelta

import django
import django_stubs_ext

from heartbreaker import resources
from heartbreaker.server.settings import *  # noqa: F403
from heartbreaker.server.settings import SERVER_MIDDLEWARE

django_stubs_ext.monkeypatch()

# Django 6 has these built in.
PARTIALS = ["template_partials"] if django.VERSION < (6, 0) else []

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
    *PARTIALS,
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "heartbreaker.accounts",
    "campaigns",
    "characters",
]
MIDDLEWARE = [
    *SERVER_MIDDLEWARE,
    "heartbreaker.accounts.cookies.Sessions",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "heartbreaker.accounts.signing_in.stay_signed_in",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]
ROOT_URLCONF = "heartbreaker.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [resources.TEMPLATES],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.static",
                *(f"{app}.templatetags.partials" for app in PARTIALS),
                "heartbreaker.web.templatetags.acts",
                "campaigns.core.templatetags",
                "heartbreaker.web.templatetags.sharing",
                "heartbreaker.web.templatetags.charts",
                "heartbreaker.web.templatetags.fields",
                "heartbreaker.web.templatetags.panels",
                "heartbreaker.web.templatetags.pieces",
                "heartbreaker.web.templatetags.wording",
            ],
            "libraries": {
                "chronicle": "campaigns.chronicle.templatetags",
                "clocks": "campaigns.clocks.templatetags",
                "computer": "campaigns.computer.templatetags",
                "feed": "campaigns.feed.templatetags",
                "handouts": "campaigns.handouts.templatetags",
                "heel": "campaigns.heel.templatetags",
                "journal": "campaigns.journal.templatetags",
                "prose": "heartbreaker.web.templatetags.prose",
                "stories": "campaigns.stories.templatetags",
                "table": "campaigns.table.templatetags",
            },
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "campaigns.core.context.campaign",
                "campaigns.waiting.context.turns",
            ],
        },
    }
]

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "heartbreaker.accounts.sessions.Accounts",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
PASSWORD_RESET_TIMEOUT = 24 * 60 * 60
LOGIN_URL = "sign_in"
SESSION_ENGINE = "heartbreaker.accounts.sessions"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
MESSAGE_STORAGE = "heartbreaker.accounts.cookies.Messages"

# By name and address together, so that a stranger's guesses cannot lock anybody out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_CLIENT_IP_CALLABLE = "heartbreaker.accounts.passwords.client_address"
AXES_SENSITIVE_PARAMETERS = ["password", "new_password", "csrfmiddlewaretoken", "back", "next"]
# A lockout is shown like any other refusal, so axes needs no middleware.
SILENCED_SYSTEM_CHECKS = ["axes.W002"]

USE_I18N = False
TIME_ZONE = "UTC"

REST_FRAMEWORK = {"DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema"}
SPECTACULAR_SETTINGS = {
    "TITLE": "Heartbreaker",
    "DESCRIPTION": "Everything that the pages can do, with the same permissions.",
    "VERSION": "1",
    "COMPONENT_SPLIT_REQUEST": True,
    # Not the usual hook, which gathers choices by field name: every `kind` would clash.
    "POSTPROCESSING_HOOKS": ["api.routing.schema.require_reply_fields"],
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_AUTHENTICATION": [],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None},
}
