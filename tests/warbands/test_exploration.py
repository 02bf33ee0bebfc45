import pytest

from scoring.warbands.tables import KNACKS
from tests.warbands.playing import Band, recruits

# The first word of each location, by its total.
FINDS = {
    "common": "4 Moonshine 5 Heavy 6 Trench 8 Ruined 9 Survivor 10 Fallen 11 Trench 14 Map "
    "16 Sniper's 18 Fallen 20 Warband",
    "rare": "5 Angelic 9 Abandoned 11 Pot 12 Ransacked 15 Black 17 Book 19 Ruined 21 Stash "
    "23 Saint's 25 High-Ranking 32 Abandoned",
    "legendary": "6 Battlefield 8 Esoteric 10 Hidden 12 Jabirean 14 Black 16 Treasure 18 Skull "
    "20 Lock 23 Patron's 26 Sample 30 Golgotha 36 Fruit",
}
GAMES = {"common": 1, "rare": 3, "legendary": 10}


def exploring(table="common", band=None, outcome="draw"):
    band = band or Band(ducats=0)
    band.until()
    band.fights(outcome, number=GAMES[table]).until("exploration")
    band.tap("exploration.start", table=table)
    return band


def roll(band, *faces):
    for face in faces:
        band.tap("exploration.roll", roll=face)


def totalling(table, total, band=None):
    band = exploring(table, band)
    size = band.sheet.now.exploration.size
    if not size <= total <= 6 * size:
        band.set("size", size := -(-total // 6))
    roll(band, *(total // size + (n < total % size) for n in range(size)))
    band.tap("exploration.keep")
    return band


@pytest.mark.parametrize("table", FINDS)
def test_every_total(table):
    words = FINDS[table].split()
    expected = dict(zip(map(int, words[::2]), words[1::2], strict=True))
    for total in range(1, 43):
        band = totalling(table, total)
        assert [find.split()[0] for find in band.sheet.finds] == expected.get(total, "").split()
        assert band.sheet.ducats == 10 * total + 10 * ((table, total) == ("rare", 11))


@pytest.mark.parametrize(
    ("table", "total", "choice", "ducats", "glory"),
    [
        *(("common", 4, 0, 30, 0), ("common", 6, 0, 0, 2), ("common", 11, 0, 0, 2)),
        *(("common", 18, 0, 0, 2), ("rare", 19, 0, 0, 4), ("rare", 21, 0, 120, 0)),
        *(("rare", 21, 1, 0, 4), ("rare", 25, 0, 100, 0), ("rare", 25, 1, 0, 4)),
        *(("legendary", 12, 0, 150, 0), ("legendary", 12, 1, 0, 5), ("legendary", 30, 0, 0, 15)),
    ],
)
def test_plain_rewards(table, total, choice, ducats, glory):
    band = totalling(table, total)
    band.tap("find.choose", place=choice)
    assert (band.sheet.ducats - 10 * total, band.sheet.glory) == (ducats, glory)
    assert band.step == "quartermaster"


def test_rewards_that_ask_for_more():
    for place, face, figures in ((0, 21, (290, 0)), (1, 2, (80, 5))):
        band = totalling("legendary", 8)
        band.tap("find.choose", place=place)
        band.tap("find.answer", roll=face)
        assert (band.sheet.ducats, band.sheet.glory) == figures
    totalling("legendary", 16, band).tap("find.answer", roll=3)
    assert "0 to 5" in totalling("legendary", 23, band).refused("find.answer", glory=6)
    band.tap("find.answer", glory=4)
    assert (band.sheet.points, band.sheet.glory) == (7, 1)
    totalling("legendary", 36, band).tap("find.answer", fighter="Captain", name="Dodge")
    assert "Dodge" in band["Captain"].skills


def test_moonshine_can_bring_a_skill():
    band = totalling("common", 4)
    band.tap("find.choose", place=1)
    band.tap("find.answer", elites=["Captain", "Priest"])
    assert (band.step, band["Priest"].experience) == ("skills", 2)


def test_a_location_is_found_once_but_manna_pays_every_time():
    band = totalling("rare", 11, totalling("rare", 11))
    assert (band.sheet.finds, band.sheet.ducats) == (["Pot of Manna"], 240)


def test_finds_give_exploration_skills():
    band = Band()
    for table, total in (("common", 14), ("rare", 9), ("legendary", 10)):
        totalling(table, total, band)
    assert band.sheet.knacks == ["Re-roll", "Extra Dice", "Duplicate"]


def test_a_cure_works_once():
    band = totalling("rare", 32)
    band.give("injuries", "Lost Arm", "Priest")
    band.set("scars", 2, "Priest")
    band.tap("cure.use", place=1, patient="2:Lost Arm")
    assert (band["Priest"].scars, band["Priest"].injuries) == (1, [])
    band.refused("cure.use", place=1, patient="2:")


@pytest.mark.parametrize(
    ("games", "dice", "tables"),
    [
        ((1, 2), 3, {"common"}),
        ((3, 5), 4, {"common", "rare"}),
        ((6, 9), 5, {"rare"}),
        ((10, 12), 6, {"rare", "legendary"}),
    ],
)
def test_dice_and_tables_by_games_played(games, dice, tables):
    for number in games:
        band = Band().fights(number=number)
        band.until("exploration")
        for table in FINDS.keys() - tables:
            band.refused("exploration.start", table=table)
        for table in tables:
            band.tap("exploration.start", table=table)
            assert band.sheet.now.exploration.size == dice
            band.tap("undo")


def test_the_winners_second_reroll_is_of_another_die_and_there_is_no_third():
    band = exploring(outcome="win")
    roll(band, 1, 1, 1)
    for place in (0, 1):
        band.tap("exploration.reroll", place=place)
        band.refused("exploration.keep")
        roll(band, 2)
        assert band.refused("exploration.reroll", place=0)
    assert band.refused("exploration.reroll", place=2) == "No re-roll is left."


def test_exploration_skills_stack():
    band = Band(ducats=0)
    for knack in (*KNACKS, "Seek"):
        band.give("knacks", knack)
    roll(exploring(band=band), 1, 2, 3, 4)

    def use(knack, **values):
        band.tap("exploration.use", knack=KNACKS.index(knack), **values)

    for face in (2, 5):
        band.tap("exploration.reroll", place=0)
        roll(band, face)
    use("Set Dice", place=1, face=6)
    use("Duplicate", place=1)
    use("Lucky")
    roll(band, 6)
    band.tap("exploration.swap", place=2)
    for knack in ("Seek", "Seek", "Circle Back"):
        use(knack)
    band.refused("exploration.use", knack=KNACKS.index("Seek"))
    band.tap("exploration.keep")
    assert band.sheet.ducats == 10 * (5 + 6 + 6 + 4 + 6 + 1)


def test_reinforcements():
    band = Band(recruits(), ducats=40).fights(number=3, glory=2)
    band.until("exploration")
    band.tap("exploration.reinforce")
    assert (band.sheet.now.allowance, band.sheet.ducats) == (1000 - 350, 0)
    band.sends(recruits(troops=["Ann", "Bob", "Cy", "Di"]))
    band.until()
    assert (band.sheet.ducats, band.sheet.glory, len(band.sheet.living)) == (0, 2, 6)
