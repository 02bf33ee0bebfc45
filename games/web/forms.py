"""What the app's forms share. `templates/forms.html` draws them, with their errors."""

from collections.abc import Iterator, Mapping
from hashlib import blake2b
from typing import Any, ClassVar
from urllib.parse import parse_qs, urlencode

from django import forms
from django.utils.datastructures import MultiValueDict

# A form's values as a browser sends them: the texts under each field's name.
Texts = dict[str, list[str]]


class LineField(forms.CharField):
    """One line of text, with each run of white space made a single space."""

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


class EditForm(forms.BaseForm):
    """A form that changes something stored, which another device may change while it is open.

    List it before `forms.Form` or `forms.ModelForm`, give it what is stored now as `initial` or
    `instance`, and hold a lock on that from before it is made until it is saved.

    The page carries what it showed, in the hidden field `shown`. A field that was left alone keeps
    whatever is stored now. A field that both devices changed is refused once, with the other
    device's value, and is replaced if the form is sent again.
    """

    # For a document whose parts make sense only together, any change elsewhere is a clash.
    saved_whole: ClassVar[bool] = False
    changed_elsewhere: ClassVar[str] = (
        "This was changed on another device after you opened this page, so nothing was saved. "
        "Save again to replace those changes with what is here."
    )

    def stored(self) -> Texts:
        """What is stored now, as an untouched form would send it."""
        return {
            self.add_prefix(name): _texts(field, self.get_initial_for_field(field, name))
            for name, field in self.fields.items()
        }

    @property
    def shown(self) -> str:
        """For the hidden field. Once a clash has been reported, sending again overrules it."""
        text = urlencode(self.stored(), doseq=True)
        return blake2b(text.encode(), digest_size=12).hexdigest() if self.saved_whole else text

    def full_clean(self) -> None:
        clashes: list[tuple[str | None, str]] = []
        if self.is_bound and "shown" in self.data and self.data["shown"] != self.shown:
            clashes = [(None, self.changed_elsewhere)] if self.saved_whole else list(self._merge())
        super().full_clean()
        for name, message in clashes:
            self.add_error(name, message)

    def _merge(self) -> Iterator[tuple[str, str]]:
        """Bring the other device's changes into `data`, and give a message for each clash."""
        shown, stored = parse_qs(self.data["shown"], keep_blank_values=True), self.stored()
        sent = _sent(self.data)
        for name, field in self.fields.items():
            key = self.add_prefix(name)
            was, now, mine = shown.get(key, []), stored.get(key, []), sent.get(key, [])
            if _takes_many(field):
                kept = [value for value in now if value in mine or value not in was]
                sent[key] = kept + [value for value in mine if value not in was + kept]
            elif _same(mine, was):
                sent[key] = now
            elif not _same(now, was) and not _same(now, mine):
                yield name, _clash(field, now)
        self.data = MultiValueDict({key: values for key, values in sent.items() if values})


def _takes_many(field: forms.Field) -> bool:
    return bool(getattr(field.widget, "allow_multiple_selected", False))


def _texts(field: forms.Field, value: Any) -> list[str]:
    if isinstance(field, forms.BooleanField):
        return ["on"] if value else []
    value = field.prepare_value(value)
    if _takes_many(field):
        return [str(item) for item in value or ()]
    return ["" if value is None else str(value)]


def _sent(data: Mapping[str, Any]) -> Texts:
    """Browsers send a line break as CR LF."""
    assert isinstance(data, MultiValueDict)
    return {key: [text.replace("\r\n", "\n") for text in texts] for key, texts in data.lists()}


def _same(one: list[str], other: list[str]) -> bool:
    return "".join(one) == "".join(other)


def _clash(field: forms.Field, now: list[str]) -> str:
    labels = {str(value): str(label) for value, label in getattr(field, "choices", ())}
    text = "".join(now)
    change = f"changed this to “{labels.get(text, text)}”" if text else "cleared this"
    return f"Another device has just {change}. Save again to replace that with yours."
