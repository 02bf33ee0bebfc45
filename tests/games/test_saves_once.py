"""A form that the browser sends twice is saved once."""

from io import BytesIO

import pytest
from django.http import HttpResponse
from django.shortcuts import redirect

from games.models import Campaign
from games.web.submissions import saves_once
from tests.games.submitting import at_once


@saves_once
def add(request):
    campaign = Campaign.objects.create(name="Winter")
    if "bad" in request.POST:
        return HttpResponse(status=422)
    return redirect(f"/campaigns/{campaign.pk}/")


@pytest.fixture
def send(db, rf):
    def post(page="first", headers=None, **data):
        return add(rf.post("/add/", {"csrfmiddlewaretoken": page, **data}, headers=headers))

    return post


def test_the_second_gets_the_firsts_redirect(send):
    address = send().url
    assert send().url == address
    assert address in send(headers={"hx-request": "true"})["HX-Redirect"]
    assert Campaign.objects.count() == 1


def test_another_page_other_values_or_another_file_are_another_submission(send):
    for data in ({}, {"page": "second"}, {"name": "Spring"}):
        send(**data)
    for content in (b"one", b"two", b"two"):
        send(file=BytesIO(content))
    assert Campaign.objects.count() == 5


def test_a_refusal_is_undone_and_is_not_remembered(send):
    assert [send(bad="").status_code for _ in range(2)] == [422, 422]
    assert not Campaign.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_several_at_once_save_once(send):
    assert len({answer.url for answer in at_once(send, send, send)}) == 1
    assert Campaign.objects.count() == 1
