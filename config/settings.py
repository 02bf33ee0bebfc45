"""Django settings. The launcher sets DATABASE_URL to the private cluster when there is none."""

import os
import secrets
from importlib.resources import files
from pathlib import Path

import dj_database_url
import tzlocal

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates and static files inside this package; a checkout has them beside it.
ASSETS = _PACKAGE.parent if (_PACKAGE.parent / "manage.py").exists() else _PACKAGE

DEBUG = os.environ.get("TABLEMARSHAL_DEBUG") == "1"
# Nothing is signed: passes are rows in the database. So processes need not share a key.
SECRET_KEY = secrets.token_urlsafe(50)

# The laptop's addresses change with the network, so games.access checks Host on each request.
ALLOWED_HOSTS = ["*"]
EXTRA_HOSTS = os.environ.get("TABLEMARSHAL_HOSTS", "").lower().replace(",", " ").split()
# The address that the server listens on. The launcher sets it.
SERVED_HOST = "0.0.0.0"
# Set when a proxy serves the app, such as https://club.example
PUBLIC_URL = os.environ.get("TABLEMARSHAL_URL", "").rstrip("/")
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
CSRF_COOKIE_SECURE = PUBLIC_URL.startswith("https:")

# Where automatic backups go. None, as in the tests, turns them off.
DATA_DIR = Path(_dir) if (_dir := os.environ.get("TABLEMARSHAL_DATA_DIR")) else None
# The private PostgreSQL's folder, when that is the database. The launcher sets it.
CLUSTER_DIR = os.environ.get("TABLEMARSHAL_CLUSTER_DIR")

DATABASES = {
    "default": dj_database_url.config(
        default="postgres:///tablemarshal", conn_max_age=None, conn_health_checks=True
    )
}
# A connection that a sleep or a change of network has cut is given up within seconds.
DATABASES["default"]["OPTIONS"] = {
    "connect_timeout": 3,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 3,
    "tcp_user_timeout": 10_000,
    **DATABASES["default"].get("OPTIONS", {}),
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = ["config", "django.contrib.staticfiles", "django_htmx", "rosters", "games"]
MIDDLEWARE = [
    "games.access.guard.Doorway",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "games.access.guard.Guard",
    "games.live.replies.RepliesAsEdits",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]
CSRF_FAILURE_VIEW = "games.web.errors.forged"
CSRF_COOKIE_HTTPONLY = True
DATA_UPLOAD_MAX_MEMORY_SIZE = FILE_UPLOAD_MAX_MEMORY_SIZE = 6 * 2**20
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000
BACKUP_PAGES = "/backups/"
LARGEST_UPLOADS = {"/backups/restore/": 200 * 2**20}
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {"once": {"()": "games.access.logs.Once"}},
    "formatters": {"passes": {"()": "games.access.logs.HidePasses"}},
    "handlers": {
        "terminal": {"class": "logging.StreamHandler", "filters": ["once"], "formatter": "passes"}
    },
    "root": {"handlers": ["terminal"], "level": "WARNING"},
    # A refused tap or a missing page is the visitor's business, not the terminal's.
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
ROOT_URLCONF = "config.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {"environment": "config.jinja.environment"},
    }
]

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static", ("fonts", str(files("fontpkg_zilla_slab") / "files"))]
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 365 * 24 * 3600

USE_I18N = False
USE_TZ = True
# Times are stored in UTC and shown on the laptop's own clock.
TIME_ZONE = tzlocal.get_localzone_name() or "UTC"
