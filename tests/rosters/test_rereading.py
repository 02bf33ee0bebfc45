"""Overruling the preview, which reads the list again."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from rosters.models import Roster
from tests.rosters.forms import current, fields, paste, submit
from tests.rosters.lists import pdf, workbook

pytestmark = pytest.mark.django_db
LIST = "Fen army - 300\nBaron, General - 90\n10 Eels - 50\nEel Champion - 20"


def upload(client, data):
    return client.post("/rosters/import/", {"file": SimpleUploadedFile("list", data)})


def names(page):
    return [value for name, value in fields(page).items() if re.fullmatch(r"r\d+-name", name)]


def test_overrules_add_up_and_can_be_undone(referee):
    page = submit(referee, paste(referee, LIST), reread="unit 1")
    page = submit(referee, page, reread="part 4")
    assert (names(page), fields(page)["r2-cost"]) == (["Fen army", "Baron", "Eels"], "70")
    assert names(submit(referee, page, reread="undo 1")) == ["Baron", "Eels"]


def test_what_was_typed_outlasts_reading_again(referee):
    typed = {"r0_name": "Otto", "r7_name": "Frogs", "r7_cost": "5", "r7_kind": "regiment"}
    page = submit(referee, paste(referee, LIST), reread="unit 1", new_player="Ann", **typed)
    submit(referee, page)
    assert [(unit.name, unit.champion) for unit in current(Roster.objects.get())] == [
        ("Fen army", ""),
        ("Otto", ""),
        ("Eels", "Eel Champion"),
        ("Frogs", ""),
    ]


def test_the_last_unit_cannot_be_overruled_away(referee):
    page = submit(referee, paste(referee, "Baron - 90"), reread="unused 1")
    assert (page.status_code, names(page)) == (422, ["Baron"])


def test_another_code_page_puts_names_right(referee):
    page = upload(referee, "Drużyna\nKsiążę - 90\n10 Łuczników - 50".encode("cp1250"))
    assert "Read as " in page.text
    assert "Książę" not in names(page)
    page = submit(referee, page, reread="cp1250")
    assert (fields(page)["name"], names(page)) == ("Drużyna", ["Książę", "Łuczników"])
    assert names(submit(referee, page, reread="unused 3")) == ["Książę"]


@pytest.mark.parametrize(
    "data",
    [
        pdf(["Fen", "Baron - 90", "Gloop - 40"]),
        workbook(List=[["Unit", "Pts"], ["Baron", 90], ["Gloop", 40]]),
    ],
    ids=["PDF", "workbook"],
)
def test_a_files_lines_can_be_overruled(referee, data):
    assert names(submit(referee, upload(referee, data), reread="unused 3")) == ["Baron"]


def test_a_lists_lines_stay_text(referee):
    assert "<b>x" not in paste(referee, "Baron - 90\nsee <b>x").text
