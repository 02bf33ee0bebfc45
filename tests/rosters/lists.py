"""Small made-up lists, one for each format, with the traps that real exports have."""

import io
import json
import zipfile

from openpyxl import Workbook
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

from rosters.importers import read


def units(data, **options):
    """(name, models, cost) of each unit."""
    return [(e.name, e.models, float(e.cost)) for e in read(data, **options).entries]


def tagged(listing, tag):
    return [entry.name for entry in listing.entries if tag in entry.tags]


def zipped(**files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def pdf(*pages):
    """Each page is a list of lines. A line may be a pair: text on the left, and on the right."""
    writer = PdfWriter()
    font = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Helvetica"}
    font = DictionaryObject({NameObject(key): NameObject(value) for key, value in font.items()})
    fonts = DictionaryObject({NameObject("/F1"): font})
    for lines in pages:
        page = writer.add_blank_page(595, 842)
        page[NameObject("/Resources")] = DictionaryObject({NameObject("/Font"): fonts})
        drawn = DecodedStreamObject()
        drawn.set_data(
            "\n".join(
                f"BT /F1 11 Tf {x} {800 - 13 * row} Td <{text.encode().hex()}> Tj ET"
                for row, line in enumerate(lines)
                for x, text in zip(
                    (50, 400), [line] if isinstance(line, str) else line, strict=False
                )
            ).encode()
        )
        page.replace_contents(drawn)
    writer.write(out := io.BytesIO())
    return out.getvalue()


def selection(name, kind, cost=0, *inside, number=1, categories=(), currency="pts", **more):
    node = {"name": name, "type": kind, "number": number, **more}
    if cost:
        node["costs"] = [{"name": currency, "value": cost}]
    if inside:
        node["selections"] = list(inside)
    if categories:
        node["categories"] = [{"name": category} for category in categories]
    return node


def new_recruit(*selections, **roster):
    force = {"catalogueName": "Marsh Lords", "selections": list(selections)}
    return json.dumps({"roster": {"name": "Reeds", "forces": [force], **roster}})


ROS = """<?xml version="1.0" encoding="UTF-8"?>
<roster name="Reeds" xmlns="http://www.battlescribe.net/schema/rosterSchema">
 <costs><cost name=" pts" value="401.5"/><cost name="Casting Dice" value="2"/></costs>
 <forces><force catalogueName="Marsh Lords"><selections>
  <selection name="Allow house rules?" type="upgrade" number="1"/>
  <selection name="Bog  Baron" customName="Éloi" type="unit" number="1">
   <costs><cost name="pts" value="90.0"/></costs>
   <categories><category name="Heroes"/></categories>
   <selections><selection name="General" type="upgrade" number="1">
    <costs><cost name="Casting Dice" value="2"/></costs></selection></selections>
  </selection>
  <selection name="Eel Spearmen" type="unit" number="1">
   <categories><category name="Core"/></categories>
   <selections>
    <selection name="Eel Spearman" type="model" number="21">
     <costs><cost name="pts" value="136.5"/></costs></selection>
    <selection name="Standard Bearer" type="upgrade" number="1">
     <costs><cost name="pts" value="10"/></costs>
     <selections><selection name="Damp Rag" type="upgrade" number="1">
      <costs><cost name="pts" value="25"/></costs></selection></selections></selection>
   </selections>
  </selection>
 </selections>
 <forces><force catalogueName="Allies"><selections>
  <selection name="Peat Catapult" type="unit" number="1">
   <costs><cost name="pts" value="140"/></costs>
   <categories><category name="Rare"/></categories>
   <selections><selection name="Crew" type="model" number="6"/>
    <selection name="Catapult" type="model" number="2"/></selections>
  </selection>
 </selections></force></forces></force></forces>
</roster>"""

COMPANION = json.dumps(
    {
        "warband-id": 7,
        "warband-name": "Ash Pilgrims",
        "ducat-rating": 190,
        "models": [
            {
                "name": "Sister Oda",
                "model-name": "Prophet",
                "cost": {"ducats": 120, "glory": 2},
                "keywords": [{"keyword-id": "kw_elite"}, {"keyword-id": "kw_leader"}],
            },
            {"name": "Pilgrim", "model-name": "Pilgrim", "cost": {"ducats": 30, "glory": 0}},
            {
                "name": "Pilgrim",
                "model-name": "Pilgrim",
                "cost": {"ducats": 40, "glory": 0},
                "keywords": [
                    {"keyword-id": "kw_infiltrator"},
                    {"keyword-id": "kw_negate_kw_elite"},
                ],
            },
        ],
    }
)

COMPANION_TEXT = """## Ash Pilgrims ##

Faction: Cinder Procession
Rating: 200 Ducats | 5 Glory
Patron: Somebody

## Elites ##

Sister Oda - Prophet
• Cost: 120 Ducats | 2 Glory
  Upgrades & Choices:
    Zeal, Second Sight
• Equipment: Staff, Pistol

**Brother Ulm (Flagellant)**
• Cost: 50 Ducats | 0 Glory

## Troops ##

Pilgrim 2 - Pilgrim
• Cost: 30 Ducats | 0 Glory
• Experience: 3

## Mercenaries ##

**Bell Ringer**
• Cost: 0 Ducats | 3 Glory

## Dead ##

Old Wen - Pilgrim
• Cost: 30 Ducats | 0 Glory

## Stash ##

Stashed Ducats: 12

--- View online:
https://trench-companion.com/warband/detail/7"""

BUILDER_TEXT = """===
Reeds [480 pts]
Warhammer: The Old World, Marsh Lords, Open War
===

++ Characters [200 pts] ++

Bog Baron [120 pts]
- Hand weapon
- Fly (9)
- General

Heron General [80 pts]
- Wizard [Level 1 Wizard]

++ Core Units [280 pts] ++

20 Eel Spearmen [160 pts]
- Reedmaster (champion)
- Standard bearer [Damp Rag]

Peat Catapult [120 pts]

---
Created with "Old World Builder"

[https://old-world-builder.com]"""

TYPED = """The Mudlarks

CHARACTERS
1 Goblin Warlord (50) with wolf (4), light armour (2) and
shield (1)
57 Points
Goblin Archer Boss (15) with short bow (1)
16 Points
Subtotal: 73 Points

REGIMENTS
15 Goblin Archers (37.5) with short bows (7.5)
45 Points
10 Wolf Riders (90), standard
108 Points

WAR MACHINES
2 Spear Chukkas
85 Points

TOTAL: 300 Points
"""

CSV = "Name,Count,Cost,Kind\nBog Baron,1,120,general\nEel Spearmen,20,162.5,regiment\n"
