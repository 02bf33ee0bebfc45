"""A report's opening sentences, checked against the game by other means than made them."""

import re
from decimal import Decimal
from random import Random

import pytest

from scoring import autoplay
from scoring.engine.forces import SIDES, enemy
from scoring.engine.game import replay
from scoring.engine.records import record_of
from scoring.engine.ruling import start
from scoring.engine.sums import score_by_turn
from scoring.reports.opening import opening
from scoring.reports.turn_by_turn import turns
from scoring.scenarios import BUILT_IN
from tests.scoring.playing import setup_of

GAP = r"(level|[\d.]+ ahead|[\d.]+ behind)"


def gap(words):
    return 0 if words == "level" else Decimal(words.split()[0]) * (1 if "ahead" in words else -1)


class Facts:
    """Each method's docstring is a sentence's pattern, and its body says whether that is true."""

    def __init__(self, state):
        self.state, self.result, self.setup = state, state.result, state.setup
        self.side = {name: side for side, name in state.setup.names.items()}

    def feats(self, side, kind):
        return [id for id, feat in record_of(self.state, side).feats if feat == kind]

    def found(self, name, topic):
        return dict(record_of(self.state, self.side[name]).findings)[topic]

    def lost(self, name):
        return len(self.feats(self.side[name], "lost"))

    def leads(self, name):
        side = self.side[name]
        return [s[side].total - s[enemy(side)].total for s in score_by_turn(self.state)]

    def won(self, name):
        return self.result.winner == self.side[name] and self.result.how in ("points", "stopped")

    def dead_heat(self, speed, first):
        r"Both marched at speed (\d+), and (\w+) won the roll to get there first"
        speeds = {self.found(name, "March speed") for name in self.side}
        return speeds == {speed} and self.found(first, "The race") == "Arrived first"

    def race(self, first, speed, second, slower):
        r"(\w+) (?:gambled on a march|marched) at speed (\d+) to (\w+)'s (\d+), and got there first"
        speeds = self.found(first, "March speed"), self.found(second, "March speed")
        return speeds == (speed, slower) and self.found(first, "The race") == "Arrived first"

    def even_road(self, each):
        r"(?:Nobody was lost|Each lost (\d+) \w+) on the road"
        return set(map(self.lost, self.side)) == {int(each or 0)}

    def road(self, one, lost, other, other_lost):
        r"The road cost (\w+) (\d+) \w+, and (\w+) (?:(\d+)|none)"
        return (self.lost(one), self.lost(other)) == (int(lost), int(other_lost or 0))

    def unlucky(self, name, lost):
        r"Yet only (\w+) paid for it, with (\d+) \w+ lost on the road"
        return self.lost(name) == sum(map(self.lost, self.side)) == int(lost)

    def defeat(self, name, standing):
        r"(\w+) (?:conceded|fled the field|had no models left) (?:before the battle|in turn \d+, \w+ GAP on points)"  # noqa: E501
        side, score = self.side[name], self.result.score
        margin = score[side].total - score[enemy(side)].total
        return self.result.winner == enemy(side) and (not standing or gap(standing) == margin)

    def stopped(self, played):
        r"Play stopped early, after (\d+) whole turns?"
        return self.result.how == "stopped" and int(played) == len(score_by_turn(self.state))

    def throughout(self, name):
        r"(\w+) led after (?:every|the only) turn"
        return self.won(name) and min(self.leads(name)) > 0

    def reckoning(self, name, standing, turn):
        r"(\w+) was GAP after turn (\d+), and won in the final reckoning"
        leads = self.leads(name)
        return self.won(name) and int(turn) == len(leads) and gap(standing) == leads[-1] <= 0

    def turning_point(self, turn, name, before, after):
        r"The turning point was (?:turn (\d+)|the last turn), when (\w+) went from GAP to GAP.*"
        leads = self.leads(name)
        was, *since = leads[int(turn or len(leads)) - 2 :]
        return self.won(name) and (was, since[0]) == (gap(before), gap(after)) and min(since) > 0

    def level(self):
        r"The scores were level after every turn, and at the end"
        return not self.result.winner and not any(self.leads(self.setup.name("red")))

    def caught(self, name, standing, turn):
        r"(\w+) was GAP after turn (\d+), but it ended level"
        return not self.result.winner and self.leads(name)[int(turn) - 1] == gap(standing) > 0

    def edge(self, name, group, ours, theirs):
        r"(\w+) gained most on “(.+)”, by (\S+) to (\S+)"
        side, score = self.side[name], self.result.score
        sums = [sum(line.points for line in score[s].lines_of(group)) for s in (side, enemy(side))]
        return self.won(name) and sums == [Decimal(ours), Decimal(theirs)]

    def treasure(self, name, plain, total, tail):
        r"(\w+)'s .+ held the treasure at the end(?:, and turned (\S+) points into ([\d.]+)(.*))?"
        side, score = self.side[name], self.result.score
        if plain:
            assert Decimal(plain) == sum(line.points for line in score[side].lines)
            assert Decimal(total) == score[side].total
            decided = self.won(name) and Decimal(plain) <= score[enemy(side)].total
            assert (tail == ", which won the game") == decided
            assert (tail == ", but not enough") == (self.result.winner == enemy(side))
        return self.found(name, "The treasure at the end") == "Held"

    def hero(self, name, unit, feats):
        r"(\w+)'s (.+?) ((?:accounted for|did the Deed).+)"
        side, many = self.side[name], re.search(r"for (\d+) of", feats)
        told = int(many[1]) if many else feats.count("accounted for"), feats.count("“")
        return any(
            told == (self.feats(side, "kill").count(u.id), self.feats(side, "deed").count(u.id))
            for u in self.setup.force(side).units
            if u.name == unit
        )

    def bear_out(self, sentence):
        for check in vars(Facts).values():
            pattern = callable(check) and check.__doc__
            if pattern and (said := re.fullmatch(pattern.replace("GAP", GAP) + r"\.", sentence)):
                return check(self, *said.groups())
        # An ending of a scenario's own is told in the words that were stored with the result.
        return sentence in self.result.why


@pytest.mark.slow
@pytest.mark.parametrize("scenario", BUILT_IN, ids=lambda s: f"{s.key}-{s.system}")
def test_every_sentence_is_true_of_a_random_game(scenario):
    for seed in range(8):
        begun = replay([start(setup_of(scenario), 0)])
        state = autoplay.play_out(begun, Random(seed), mischief=0.15 * (seed % 2)).state
        assert bool(opening(state)) == bool(state.result)
        for sentence in opening(state):
            assert Facts(state).bear_out(sentence), (seed, sentence)
        if state.result and state.turn:
            told = " ".join(h.text for turn in turns(state) for h in turn.happenings)
            for side in SIDES:
                out = Facts(state).feats(side, "out")
                assert all(state.setup.title(state.setup.units[id]) in told for id in out)
