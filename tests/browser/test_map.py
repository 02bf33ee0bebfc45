"""Arranging the map by pointer, touch, keyboard and plain form, and the pages that are printed."""

from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from scoring.scenarios import BUILT_IN
from tests.screens import check_looks, screen
