"""Post a page's form as a browser would, with some fields changed."""

from html.parser import HTMLParser


class _Fields(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.values, self.select, self.inside = {}, None, False
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag in ("form", "template"):
            self.inside = attrs.get("id") in ("editor", "namesakes", "rename", "merge")
        elif not self.inside:
            return
        elif tag == "input" and (attrs.get("type") != "checkbox" or "checked" in attrs):
            self.values[attrs["name"]] = attrs.get("value", "on" if "checked" in attrs else "")
        elif tag == "select":
            self.select = attrs["name"]
        elif tag == "option" and (self.select not in self.values or "selected" in attrs):
            self.values[self.select] = attrs["value"]


def fields(response):
    return _Fields(response.text).values


def submit(client, response, **changes):
    """`r0_name="X"` sets the field r0-name; None clears a checkbox."""
    data = fields(response)
    for name, value in changes.items():
        dashed = name[1].isdigit() or name.startswith("column")
        data[name.replace("_", "-") if dashed else name] = value
    data = {name: value for name, value in data.items() if value is not None}
    return client.post(response.request["PATH_INFO"], data)


def paste(client, text, roster=None):
    path = f"/rosters/{roster.pk}/import/" if roster else "/rosters/import/"
    return client.post(path, {"text": text})


def current(roster):
    return list(roster.units.filter(removed=False))


def facts(roster):
    return [
        (u.name, u.size, u.cost, u.glory, u.tags, u.champion, u.standard) for u in current(roster)
    ]
