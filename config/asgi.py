"""The application that the server runs."""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

from config.serving.handler import application  # noqa: E402  (needs the apps to be loaded)

__all__ = ["application"]
