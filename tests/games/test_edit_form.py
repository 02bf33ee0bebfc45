"""A form that stood open while another device saved changes only what was changed on it."""

from datetime import date

import pytest
from django import forms
from django.http import QueryDict
from django.template import engines

from games.web.forms import EditForm
from tests.html_forms import forms_in

PAGE = """{% from "forms.html" import field, preamble %}
<form method="post">{{ preamble(form, "") }}{% for bound in form %}{{ field(bound) }}{% endfor %}
</form>"""
STORED = {
    "name": 'Winter & "Co"',
    "notes": "One\nTwo",
    "points": 0,
    "day": date(2027, 1, 2),
    "kind": "league",
    "open": True,
    "players": ["ada", "bo"],
}


class League(EditForm, forms.Form):
    name = forms.CharField()
    notes = forms.CharField(widget=forms.Textarea, required=False)
    points = forms.IntegerField(required=False)
    day = forms.DateField()
    kind = forms.ChoiceField(choices={"league": "A league", "cup": "A cup", "ladder": "A ladder"})
    open = forms.BooleanField(required=False)
    players = forms.MultipleChoiceField(
        choices={name: name for name in ("ada", "bo", "cy", "di")},
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )


class WholeLeague(League):
    saved_whole = True


def sent(shown, stored, **changes):
    """The form that was drawn from `shown`, as it comes back when `stored` is what is stored."""
    html = engines.all()[0].from_string(PAGE).render({"form": shown})
    data = QueryDict(mutable=True)
    for name, value in (forms_in(html, "")[0].values | changes).items():
        data.setlist(name, [value] if isinstance(value, str) else value)
    return type(shown)(data, initial=stored)


def saved(form):
    assert form.is_valid(), form.errors
    return form.cleaned_data | {"notes": form.cleaned_data["notes"].replace("\r", "")}


@pytest.mark.parametrize("kind", [League, WholeLeague])
def test_an_untouched_form_gives_what_is_stored(kind):
    assert saved(sent(kind(initial=STORED), STORED)) == STORED


@pytest.mark.parametrize(
    "theirs",
    [
        {"name": "Spring"},
        {"notes": "Three\nFour"},
        {"points": None},
        {"day": date(2026, 5, 6)},
        {"open": False},
        {"players": []},
    ],
    ids=lambda theirs: next(iter(theirs)),
)
def test_a_field_that_was_left_alone_keeps_the_other_devices_value(theirs):
    form = sent(League(initial=STORED), STORED | theirs, kind="cup")
    assert saved(form) == STORED | theirs | {"kind": "cup"}


def test_ticks_from_both_devices_count():
    now = STORED | {"players": ["ada", "bo", "cy"]}
    form = sent(League(initial=STORED), now, players=["ada", "di"])
    assert saved(form)["players"] == ["ada", "cy", "di"]


def test_a_field_that_both_changed_is_refused_once_with_the_others_value():
    now = STORED | {"kind": "cup", "name": "Spring"}
    refused = sent(League(initial=STORED), now, kind="ladder")
    assert list(refused.errors) == ["kind"]
    assert "changed this to “A cup”" in refused.errors["kind"][0]
    assert saved(sent(refused, now)) == now | {"kind": "ladder"}


def test_the_same_change_on_both_is_no_clash():
    now = STORED | {"name": "Spring"}
    assert saved(sent(League(initial=STORED), now, name="Spring")) == now


def test_the_others_change_outlasts_a_refusal_of_something_else():
    now = STORED | {"name": "Spring"}
    refused = sent(League(initial=STORED), now, points="two")
    assert list(refused.errors) == ["points"]
    assert saved(sent(refused, now, points="2")) == now | {"points": 2}


def test_a_form_that_is_saved_whole_is_refused_once_for_any_change():
    now = STORED | {"name": "Spring"}
    refused = sent(WholeLeague(initial=STORED), now, kind="cup")
    assert "another device" in refused.non_field_errors()[0]
    assert saved(sent(refused, now)) == STORED | {"kind": "cup"}
