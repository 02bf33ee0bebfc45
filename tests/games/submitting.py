"""Sending a page's first form as a browser would, and doing things on two devices at once."""

from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from tests.html_forms import forms_in


def submit(client, page, changes=None, **more):
    """A button is pressed by naming it among the changes, as in `start=""`."""
    form = forms_in(page.text, page.request["PATH_INFO"])[0]
    return client.post(form.action, form.values | (changes or {}) | more)


def value_of(page, name):
    return forms_in(page.text, "")[0].values[name][-1]


def at_once(*jobs):
    """Run each on a thread and a database connection of its own, and give their results."""

    def run(job):
        try:
            return job()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as threads:
        return list(threads.map(run, jobs))
