"""Putting a campaign's chronicle together, for a download and for the command."""

from django.http import HttpResponse
from django.template.loader import render_to_string

from games.access.visitors import Request, Role, open_to
from games.campaigns.ledgers import ledger_of
from games.campaigns.standings import Ledger
from games.chronicle.battles import chapters
from games.chronicle.forces import forces
from games.chronicle.honours import honours
from games.history.standalone import REPORT_STYLES, styles
from games.models import Campaign
from games.web.downloads import download
from rosters.folding import fold


class NoSuchCampaign(Exception):
    """Its message says what the club does have."""


def find_campaign(name_or_id: str) -> int:
    """A name comes first, since a campaign may be called 2027."""
    names = dict(Campaign.objects.order_by("pk").values_list("pk", "name"))
    wanted = fold(name_or_id).split()
    found = [pk for pk, name in names.items() if fold(name).split() == wanted]
    found = found or [pk for pk in names if [str(pk)] == wanted]
    if len(found) == 1:
        return found[0]
    if not names:
        raise NoSuchCampaign("This club has no campaigns.")
    how_many = "More than one campaign is" if found else "No campaign is"
    choices = "".join(f"\n{pk:>5}  {names[pk]}" for pk in found or names)
    raise NoSuchCampaign(f"{how_many} called “{name_or_id}”. Give one of these ids:{choices}")


def chronicle(ledger: Ledger) -> str:
    """It is made without the visitor or the clock, so everybody gets the same bytes."""
    parts, fielded = chapters(ledger.campaign), forces(ledger.campaign)
    battles = [battle for chapter in parts for battle in chapter.battles]
    context = {
        "ledger": ledger,
        "accent": ledger.system,
        "chapters": parts,
        "battles": battles,
        "forces": fielded,
        "honours": honours(ledger.standings, battles, fielded),
        "styles": styles(*REPORT_STYLES, "chronicle.css"),
    }
    return render_to_string("chronicle/book.html", context)


@open_to(Role.WATCHER)
def file(request: Request, pk: int) -> HttpResponse:
    ledger = ledger_of(pk)
    return download(f"{ledger.campaign} chronicle", "html", chronicle(ledger), "text/html")
