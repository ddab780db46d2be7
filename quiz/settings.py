"""Every setting. docs/hosting.md lists those that the environment can change."""

import os
import re
from pathlib import Path
from urllib.parse import urlsplit

from quiz import environment

# A wheel carries templates, static files and fixtures inside the package.
_PACKAGE = Path(__file__).resolve().parent
BASE_DIR = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent
FIXTURES_DIR = BASE_DIR / "fixtures"
DATA_DIR = environment.data_dir()

DEBUG = environment.flag("QUIZ_DEBUG")
SECRET_KEY = environment.secret_key(DATA_DIR)
DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Web processes, one a core. SQLite has one writer at a time, so it gains less from more.
_MOST_WORKERS = 1 if os.name == "nt" else 2 if "sqlite" in DATABASES["default"]["ENGINE"] else 4
WORKERS = environment.number("QUIZ_WORKERS", min(os.cpu_count() or 1, _MOST_WORKERS))
# Unseen generated poems kept ready at each level.
POOL_SIZE = environment.number("QUIZ_POOL_SIZE", 100)

INSTALLED_APPS = [
    "quiz.dashboard",
    "quiz.classroom",
    "quiz.lab",
    "quiz.play",
    "quiz.poems",
    "quiz.hosting",
    "quiz.common",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "quiz.common.guards.Guards",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "quiz.common.identity.middleware",
]
ROOT_URLCONF = "quiz.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
# Each process keeps the x-rays that it drew last.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 600},
    }
}

LANGUAGE_CODE = "en-gb"
USE_I18N = False
TIME_ZONE = "UTC"

STATICFILES_DIRS = [BASE_DIR / "static"]
# The address changes whenever a file does, so browsers may keep the files for good.
STATIC_URL = f"/static/{environment.fingerprint(BASE_DIR / 'static')}/"
WHITENOISE_MAX_AGE = 0 if DEBUG else 365 * 24 * 60 * 60
WHITENOISE_USE_FINDERS = True

# The address

PUBLIC_URL = environment.public_url()
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if PUBLIC_URL:
    # Not `hostname`, which drops the brackets of an IPv6 address.
    ALLOWED_HOSTS.append(re.sub(r":\d+$", "", urlsplit(PUBLIC_URL).netloc))
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^health/?$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
else:
    # Over plain HTTP, browsers ignore this header and complain of it.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None
# The proxies whose X-Forwarded-For and X-Forwarded-Proto are believed.
TRUSTED_PROXIES = environment.trusted_proxies()

# Accounts

AUTHENTICATION_BACKENDS = ["quiz.common.auth.ThrottledBackend"]
CSRF_FAILURE_VIEW = "quiz.common.errors.stale_form"
LOGIN_URL = "classroom:sign_in"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]

# Limits

MAX_ADDRESS_BYTES = 8000
MAX_UPLOAD_BYTES = 20 * 1024 * 1024
MAX_REQUEST_BYTES = MAX_UPLOAD_BYTES + 1024 * 1024
# The lab takes 5 MB of pasted text, which a form's encoding can treble.
DATA_UPLOAD_MAX_MEMORY_SIZE = 16 * 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FIELDS = 2500
DATA_UPLOAD_MAX_NUMBER_FILES = 5

# Logs

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": "logging.Formatter" if DEBUG else "quiz.logs.Impersonal"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "quiz": {"level": "INFO"},
        "django": {"handlers": [], "level": "ERROR"},
        # A request that is refused, as every scanner's is, is no fault of the site.
        "django.security": {"level": "CRITICAL"},
    },
}
