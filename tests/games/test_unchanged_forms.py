"""Every form that edits something, sent back just as it opened, changes nothing."""

import pytest
from django.apps import apps

from games.log import writing
from games.models import Game, Submission
from games.rounds.attendance import AttendanceForm
from games.web.forms import EditForm
from scoring.engine.view import private, view
from tests.cast import phone_of
from tests.factories import PlayerFactory
from tests.games.addresses import RULES, filled, furnished
from tests.history.clubs import on_paper
from tests.html_forms import forms_in
from tests.rounds.events import Event
from tests.tables import game_of, rosters, worked


def whole_club():
    models = apps.get_models(include_auto_created=True)
    return {
        model.__name__: list(model.objects.order_by("pk").values())
        for model in models
        if model is not Submission
    }


def saving_button(form):
    """The main one. A draft's would start the round, so there it is the one that Enter presses."""
    main = (b for b in form.buttons if "main" in b.get("class", "").split())
    return next((b for b in main if b.get("name") != "start"), form.buttons[0])


def edit_forms(kind=EditForm):
    for child in kind.__subclasses__():
        if child.__module__.startswith("games."):
            yield child
        yield from edit_forms(child)


def test_every_page_that_edits_something(referee, monkeypatch):
    lists = rosters(PlayerFactory(name="Émile O’Hara"))
    subjects = furnished(lists)
    red, blue = lists["red army"].roster, lists["blue army"].roster
    paper = on_paper(referee, red, blue, 42.5, 3, notes="Rain.\nThen sun.")
    pages = [filled(route, subjects) for route in RULES if not route.endswith("live/")]
    pages += [
        f"/games/{paper.pk}/paper/",
        f"/games/{paper.pk}/details/",
        f"/rosters/{red.pk}/edit/",
    ]
    event = Event(referee, 4)
    event.draft()
    visits = [(referee, address) for address in (*pages, event.page)]
    author, account = phone_of(red.player), f"/games/{subjects['games']}/account/"
    author.post(account, {"text": "We held.\r\nJust."})
    visits.append((author, account))
    sent, clean = set(), EditForm.full_clean

    def noting(form):
        if form.is_bound:
            sent.add(type(form))
        clean(form)

    monkeypatch.setattr(EditForm, "full_clean", noting)
    for client, address in visits:
        page = client.get(address)
        # These make something new, from a form that they share with the page that edits it.
        adds = address.endswith(("/new/", "/copy/", "/history/paper/", "/players/", "/round/"))
        adds |= address == f"/games/{subjects['games']}/paper/"
        if adds or "text/html" not in page["Content-Type"]:
            continue
        for form in forms_in(page.text, address):
            if "shown" in form.values:
                before = whole_club()
                answer = client.post(form.action, form.sent_by(saving_button(form)))
                assert answer.status_code == 302, address
                assert whole_club() == before, address
    # Saving who is here drafts a new round.
    assert sent == set(edit_forms()) - {AttendanceForm}


def known(game):
    """All that anybody can see of a game, short of its log."""
    seen = view(game, "referee")
    sealed = [private(game, side).secrets for side in ("red", "blue")]
    return seen.score, seen.notes, seen.prompt, seen.report, seen.chips, sealed


@pytest.mark.parametrize(
    ("until", "key"),
    [("marks.lock", "marks-red"), ("objectives.score", "notes")],
)
def test_a_games_own_forms(referee, until, key):
    row = worked("H1", until=until)
    writing.tap(row.pk, "referee", "desk.note", {"text": ["Rain.\nThen sun."]})
    client = phone_of(row.red_player) if key.endswith("red") else referee
    address, before = f"/games/{row.pk}/", known(game_of(row))
    (form,) = (f for f in forms_in(client.get(address).text, address) if f.values["form"] == [key])
    assert client.post(address, form.sent_by(form.buttons[0])).status_code == 302
    assert known(game_of(Game.objects.get())) == before
