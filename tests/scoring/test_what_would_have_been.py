"""A correction changes the fact that it names. Later facts stand, or are listed and struck."""

import pytest

from scoring.engine.correcting import Unconfirmed, forms_from
from scoring.engine.prompts import read_tap
from scoring.engine.state import END
from scoring.engine.taps import Refused
from scoring.mechanics.casualties import fate
from scoring.mechanics.deeds import done
from scoring.mechanics.secret_deeds import HIGH_RISK
from tests.scoring.playing import armies, warbands

HALF_OF_RED = "Trooper 1", "Trooper 2", "Trooper 3", "Trooper 4"


def listed(preview):
    return {one.title: [item.text for item in one.items] for one in preview.panel.figures}


def submit(play, form, **changes):
    """Press a form's first button, with what its fields open with."""
    do, arguments = read_tap(form.buttons[0].tap)
    present = {field.name: list(field.present) for field in form.fields}
    return play.tap(do, **(present | arguments | changes))


def dropped_and_picked_up():
    play = armies().to(2).falls("General", treasure="ground").to(3)
    return play.tap("treasure.take", unit="Warlord").to(4)


class TestLaterFactsStand:
    def test_a_model_that_was_never_down_still_dies_later(self):
        play = warbands().to(2).falls("Sniper", fate="down").to(3).falls("Sniper")
        play.correct("casualties", unit="Sniper", fate="standing", turn=2)
        assert fate(play.state, "r2") == "out"

    def test_a_seizure_outlasts_a_correction_of_the_pick_up_before_it(self):
        play = armies().to(2).falls("Boar Boyz", "Orc Boyz", "Wolf Riders", "Standard Bearer")
        play.falls("General", treasure="ground").tap("treasure.take", unit="Wizard")
        before = play.to(3).falls("Wizard", treasure="Warlord").totals
        play.correct("treasure", treasure="Knights", turn=2)
        assert (play.totals, play.chips["Treasure"]) == (before, "Blue's Warlord")

    def test_a_rally_that_was_missed_can_be_added_in_the_turn_of_the_flight(self):
        play = armies().to(2).falls("General", fate="fleeing", treasure="ground").to(3)
        play.correct("casualties", unit="General", fate="standing", turn=2, missed="yes")
        assert (play.totals, play.chips["Treasure"]) == ((0, 0), "on the ground")

    def test_an_adjustment_stands_when_the_battle_turns_out_shorter(self):
        play = (
            armies().to(3).falls("Boar Boyz").tap("end.adjust", side="blue", points=1, reason="Hat")
        )
        assert play.correct("length", turns=2).tap("end.finish").outcome == (0, 1, "blue")

    def test_a_moved_seat_outlasts_a_correction_and_its_undoing(self):
        play = dropped_and_picked_up().tap("seats.move", red="Ida", red_id=7)
        assert (
            play.correct("casualties", unit="General", never="yes").state.setup.red.player == "Ida"
        )
        assert (play.undo().state.setup.red.player, play.totals) == ("Ida", (0, 4))


class TestMorale:
    def test_a_side_that_really_passed_did_not_choose_to_flee(self):
        play = warbands().to(1).falls(*HALF_OF_RED).to(1, "morale")
        play.tap("morale.check", side="red", roll=3).tap("morale.flee", side="red")
        play.correct("morale", side="red", outcome="passed")
        assert (play.state.turn, play.state.step) == (1, "objectives")

    def test_a_shaken_side_that_really_failed_has_fled(self):
        play = warbands().to(1).tap("morale.record", side="red", roll=3).to(2, "morale")
        play.tap("morale.check", side="red", roll=9).hold("red").to(3)
        assert play.correct("morale", side="red", outcome="failed").state.step == END
        assert play.finish().outcome == (3, 3, "blue")

    def test_a_check_that_was_never_due_is_struck(self):
        play = warbands().to(1).falls(*HALF_OF_RED).to(1, "morale")
        play.tap("morale.check", side="red", roll=3).to(2)
        assert listed(play.preview("casualties.correct", unit="Trooper 1", never="yes")) == {
            "No longer possible, and so struck": [
                "Red failed the Morale check, and is Shaken (3 on 2D6) (turn 1)."
            ]
        }

    def test_a_check_that_should_have_been_made_is_listed(self):
        play = warbands().to(1).falls(*HALF_OF_RED[1:]).to(2)
        shown = play.preview("casualties.correct", unit="Trooper 1", fate="out", turn=1)
        assert listed(shown) == {"Fell due, but was never played": ["Turn 1, Morale"]}


class TestBeforeSaving:
    NEVER_FELL = (("unit", "General"), ("never", "yes"), ("reason", "Misheard"))

    def asked(self, play, **more):
        with pytest.raises(Unconfirmed) as asked:
            play.tap("casualties.correct", **dict(self.NEVER_FELL), **more)
        return asked.value.preview

    def test_what_is_struck_must_be_agreed_to(self):
        play = dropped_and_picked_up()
        submit(play, self.asked(play).panel.forms[0])
        assert [(line.text, line.amended) for line in play.view.log if line.struck] == [
            (
                "Red's General: destroyed. The treasure lies on the ground.",
                f"Corrected by entry {play.game.version}.",
            ),
            ("Blue's Warlord picked the treasure up.", f"Struck by entry {play.game.version}."),
        ]
        assert not any(line.struck for line in play.undo().view.log if not line.undone)

    def test_a_list_that_has_changed_since_it_was_shown_is_shown_again(self):
        play = dropped_and_picked_up()
        first = self.asked(play)
        play.falls("Warlord", treasure="ground").tap("treasure.take", unit="Wizard")
        assert listed(self.asked(play, agreed=first.digest)) != listed(first)

    def test_it_is_the_same_whoever_is_marked(self):
        def shown(marks):
            play = warbands("heroes_and_treasure").to(0, "marks")
            play.secretly("red", "marks.seal", marks=marks, asset="Cleric").to(2).falls("Commando")
            return play.preview("stragglers.correct", unit="Commando", roll=2)

        assert shown(["Commando"]) == shown(["Chorister"])

    def test_two_screens_cannot_both_add_what_was_missed(self):
        play = warbands("high_ground").to(2)
        missed = {"by": "red", "turn": 1, "reason": "Missed", "seen": play.game.version}
        play.tap("tally1.correct", **missed).refuses("just been saved", "tally1.correct", **missed)

    def test_only_the_referee_corrects_and_nobody_taps_a_ruling_directly(self):
        play = armies(players_score=True).to(1).falls("Knights")
        play.refuses("not yours", "casualties.correct", actor="red", unit="Knights", never="yes")
        play.refuses("not yours", "treasure.settle", treasure="Warlord")

    def test_a_game_takes_only_so_many(self, monkeypatch):
        monkeypatch.setattr("scoring.engine.correcting.MOST_CORRECTIONS", 1)
        play = armies().to(1).correct("length", turns=4)
        play.refuses("Adjust points instead", "length.correct", turns=6, reason="Again")


class TestFromTheLog:
    def test_a_line_opens_its_forms_filled_in(self):
        play = armies().to(2).falls("General", treasure="Orc Boyz")
        number = play.game.version
        casualty, treasure = forms_from(play.to(4).game, [number])[number]
        assert [field.value for field in casualty.fields] == ["r1", "out", "nobody", "2", ""]
        assert (
            submit(play, treasure, treasure="Warlord", reason="Him").chips["Treasure"]
            == "Blue's Warlord"
        )

    def test_a_corrections_own_line_can_be_corrected_and_the_struck_one_cannot(self):
        play = armies().to(2).falls("Knights")
        slip = play.game.version
        stale = forms_from(play.game, [slip])[slip][0]
        forms = forms_from(submit(play, stale, unit="Mortar", reason="No").game, [slip, slip + 1])
        assert (play.totals, list(forms)) == ((0, 1), [slip + 1])
        assert submit(play, forms[slip + 1][0], fate="standing", reason="Nor").totals == (0, 0)


class TestStoppingEarly:
    def test_what_is_entered_between_turns_counts(self):
        play = warbands("supply_raid").to(2, "wave").falls("Trooper 1")
        # Blue has a kill, a cache and Daring Raid.
        assert play.tap("tally1.count", by="blue", item=1).to(2).tap("end.stop").totals == (10, 3)

    def test_a_correction_of_the_holder_counts(self):
        play = armies().to(2).falls("Knights").to(3).correct("treasure", treasure="Warlord")
        assert play.tap("end.stop").totals == (0, 4)

    def test_what_is_left_out_is_listed_and_can_be_moved_into_the_game(self):
        play = armies().to(3).falls("Knights").tap("end.stop")
        (left_out,) = play.view.prompt[-1].figures
        assert [item.text for item in left_out.items] == ["Red's Knights: destroyed."]
        assert play.correct("casualties", unit="Knights", fate="out", turn=2).totals == (0, 2)


@pytest.mark.parametrize("later_turn", [1, 3])
def test_high_risk_goes_to_the_first_to_do_it_not_the_first_to_claim_it(later_turn):
    play = warbands().to(1).falls("Priest").to(later_turn).falls("Sniper")
    play.secretly("blue", "secret_deeds.risk", unit="Sniper")
    assert HIGH_RISK in play.asked("red")
    play.secretly("red", "secret_deeds.risk", unit="Priest")
    assert done(play.state)[HIGH_RISK].side == "red"
    play.refuses("already gone", "secret_deeds.risk", actor="blue", side="blue", unit="Sniper")


@pytest.mark.parametrize(
    ("game", "do", "opens_with"),
    [
        (lambda: armies().to(2), "treasure.correct", "r1"),
        (dropped_and_picked_up, "treasure.correct", "b1"),
        (lambda: armies().to(2), "length.correct", "5"),
    ],
)
def test_a_form_about_one_thing_opens_with_its_present_value(game, do, opens_with):
    play = game()
    form = next(form for form in play.view.corrections if form.key == do)
    assert form.fields[0].value == opens_with
    with pytest.raises(Refused, match="nothing changed"):
        submit(play, form, reason="None")


def test_a_recount_of_an_earlier_turn_takes_nothing_from_the_latest():
    play = warbands().to(1).hold("red").hold("blue", "blue")
    form = next(form for form in play.view.corrections if form.key == "objectives.recount")
    assert submit(play, form, turn=1, hold2="red", reason="Hidden").by_turn[0] == (4, 0)
