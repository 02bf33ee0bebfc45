"""Reading a page's forms, and what a browser would send if nothing in them were touched."""

from dataclasses import dataclass, field
from html.parser import HTMLParser


@dataclass
class HtmlForm:
    action: str
    values: dict = field(default_factory=dict)
    buttons: list = field(default_factory=list)  # Each one's attributes.

    def add(self, name, value):
        if name:
            self.values.setdefault(name, []).append(value)

    def sent_by(self, button):
        return self.values | (
            {button["name"]: [button.get("value", "")]} if "name" in button else {}
        )


class _Reader(HTMLParser):
    def __init__(self, address):
        super().__init__()
        self.address, self.forms, self.form = address, [], None
        self.select = self.textarea = None
        self.inert = False

    def handle_starttag(self, tag, pairs):
        attributes = {name: "" if value is None else value for name, value in pairs}
        name = None if "disabled" in attributes else attributes.get("name")
        self.inert |= tag == "template"
        if tag == "form" and attributes.get("method") == "post":
            self.form = HtmlForm(attributes.get("action") or self.address)
            self.forms.append(self.form)
        elif not self.form or self.inert:
            return
        elif tag == "input" and attributes.get("type") in ("checkbox", "radio"):
            if "checked" in attributes:
                self.form.add(name, attributes.get("value", "on"))
        elif tag == "input" and attributes.get("type") != "file":
            self.form.add(name, attributes.get("value", ""))
        elif tag == "button" and attributes.get("type") != "button":
            self.form.buttons.append(attributes)
        elif tag == "select":
            self.select = name, []
        elif tag == "option" and self.select:
            self.select[1].append(attributes)
        elif tag == "textarea":
            self.textarea = name, []

    def handle_data(self, text):
        if self.textarea:
            self.textarea[1].append(text)

    def handle_endtag(self, tag):
        if tag == "select" and self.select:
            name, options = self.select
            for option in [each for each in options if "selected" in each][-1:] or options[:1]:
                self.form.add(name, option["value"])
            self.select = None
        elif tag == "textarea" and self.textarea:
            name, texts = self.textarea
            self.form.add(
                name, "".join(texts).replace("\r\n", "\n").removeprefix("\n").replace("\n", "\r\n")
            )
            self.textarea = None
        elif tag == "template":
            self.inert = False
        elif tag == "form":
            self.form = None


def forms_in(html, address):
    """The forms that post."""
    reader = _Reader(address)
    reader.feed(html)
    return reader.forms
