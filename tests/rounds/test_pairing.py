"""The pairing rules, with no database."""

from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from scoring.rounds.pairing import EVERYBODY, RANDOM, SWISS, Cost, Entrant, Field, total
from scoring.rounds.seating import red_and_blue, tables_for


class Event:
    """Players numbered from 0, who get 3 for a win or a bye and 1 for a draw."""

    def __init__(self, size, method=SWISS, seed=0):
        self.players = {id: Entrant(id) for id in range(size)}
        self.method, self.random, self.rounds = method, Random(seed), 0

    def field(self, here=None, **terms):
        players = self.players.values()
        entrants = [
            replace(e, place=1 + sum(other.points > e.points for other in players))
            for e in players
            if here is None or e.id in here
        ]
        return Field(entrants, self.method, first_round=not self.rounds, **terms)

    def draft(self, here=None, **terms):
        return self.field(here, **terms).pairs(self.random)

    def result(self, winner, loser, drawn=False):
        self.rounds = self.rounds or 1
        for id, other, points in ((winner, loser, 3), (loser, winner, 0)):
            e = self.players[id]
            met = Counter(e.met) + Counter([other])
            self.players[id] = replace(e, points=e.points + (1 if drawn else points), met=met)

    def play(self, pairs):
        for one, other in pairs:
            if other:
                self.result(*self.random.sample([one.id, other.id], 2), self.random.random() < 0.1)
            else:
                self.players[one.id] = replace(one, points=one.points + 3, byes=one.byes + 1)
        self.rounds += 1
        return pairs


def ids(pairs):
    return {frozenset(e.id for e in pair if e) for pair in pairs}


def cost_of(field, pairs):
    return total(field.cost(*pair) for pair in pairs)


def every_pairing(seats):
    if not seats:
        yield []
    for index, other in enumerate(seats[1:], 1):
        for rest in every_pairing(seats[1:index] + seats[index + 1 :]):
            yield [(seats[0], other), *rest]


def test_the_whole_field_is_paired_at_once_to_avoid_a_rematch():
    event, (a, b, c, d) = Event(4), range(4)
    for winner, loser in ((a, b), (a, c), (b, d), (c, d)):
        event.result(winner, loser)
    assert ids(event.draft()) == {frozenset((a, d)), frozenset((b, c))}


def test_two_threes_that_have_all_met_get_one_rematch():
    event = Event(6)
    for one in range(3):
        for other in range(3, 6):
            event.result(one, other)
    assert cost_of(event.field(), event.draft()).rematch == 1


@pytest.mark.parametrize("seed", range(10))
def test_the_two_unbeaten_meet_in_the_last_round(seed):
    event = Event(8, seed=seed)
    for _ in range(2):
        for one, other in event.draft():
            event.result(one.id, other.id)
    unbeaten = frozenset(e.id for e in event.players.values() if e.points == 6)
    assert len(unbeaten) == 2
    assert unbeaten in ids(event.draft())


def test_two_unbeaten_who_have_drawn_with_each_other_do_not_meet_again():
    event = Event(6)
    event.result(0, 1, drawn=True)
    event.result(0, 2)
    event.result(1, 3)
    assert frozenset((0, 1)) not in ids(event.draft())


@pytest.mark.parametrize("seed", range(10))
def test_the_bye_of_17_in_round_4_goes_to_the_lowest_who_has_had_none(seed):
    event = Event(17, seed=seed)
    for _ in range(3):
        event.play(event.draft())
    bye, nobody = event.draft()[-1]
    assert (nobody, bye.byes) == (None, 0)
    assert bye.points == min(e.points for e in event.players.values() if not e.byes)


@pytest.mark.parametrize("method", [SWISS, EVERYBODY, RANDOM])
@pytest.mark.parametrize("seed", range(5))
def test_five_players_over_five_rounds_have_one_bye_each(method, seed):
    event = Event(5, method, seed)
    for _ in range(5):
        event.play(event.draft())
    assert [e.byes for e in event.players.values()] == [1] * 5


def test_the_first_round_and_its_bye_are_at_random():
    drafts = [Event(5, seed=seed).draft() for seed in range(200)]
    assert {pairs[-1][0].id for pairs in drafts} == set(range(5))
    assert len({frozenset(ids(pairs)) for pairs in drafts}) == 15


@pytest.mark.parametrize("size", range(2, 15))
def test_everybody_meets_everybody_once(size):
    for seed in range(3):
        event = Event(size, EVERYBODY, seed)
        event.play(event.draft(apart=[frozenset((0, 1))]))
        for _ in range(size - 2 + size % 2):
            event.play(event.draft())
        for e in event.players.values():
            assert e.met == {other: 1 for other in range(size) if other != e.id}


@pytest.mark.parametrize("seed", range(10))
def test_the_referee_can_fix_a_pair_and_keep_one_apart(seed):
    pairs = ids(Event(6, seed=seed).draft(fixed=[frozenset((4, 5))], apart=[frozenset((0, 1))]))
    assert frozenset((4, 5)) in pairs
    assert frozenset((0, 1)) not in pairs


@pytest.mark.parametrize("seed", range(60))
def test_the_draft_costs_what_the_best_of_every_pairing_costs(seed):
    random = Random(seed)
    size = 2 + seed % 9
    event = Event(size, random.choice([SWISS, SWISS, EVERYBODY, RANDOM]), seed)
    for _ in range(random.randrange(8)):
        here = random.sample(range(size), random.randint(2, size))
        event.play(Field([event.players[id] for id in here], RANDOM).pairs(random))
    apart = {frozenset(pair) for pair in combinations(range(size), 2) if random.random() < 0.5}
    field = event.field(apart=apart)
    seats = [*field.entrants, *[None] * (size % 2)]
    best = min(cost_of(field, pairs) for pairs in every_pairing(seats))
    assert cost_of(field, field.pairs(random)) == best


def test_each_cost_outweighs_all_below_it():
    met, far = Entrant(0, 900, 1, met={1: 1}), Entrant(2, 0, 3, byes=1)
    field = Field([met, Entrant(1, 900, 1, met={0: 1}), far])
    assert cost_of(field, field.pairs(Random(0))) == Cost(high_bye=1, gap=900**2)


@pytest.mark.parametrize("seed", range(12))
def test_an_event_with_drops_and_latecomers_always_pairs(seed):
    random = Random(seed)
    size = 64 if seed < 3 else random.randint(3, 64)
    event = Event(size, [SWISS, EVERYBODY, RANDOM][seed % 3], seed)
    here = set(random.sample(range(size), max(2, size - 5)))
    for _ in range(7):
        pairs = event.play(event.draft(here))
        assert sorted(e.id for pair in pairs for e in pair if e) == sorted(here)
        assert sum(other is None for _, other in pairs) == len(here) % 2
        changed = here ^ set(random.sample(range(size), 3))
        here = changed if len(changed) >= 2 else here


def test_a_player_who_keeps_winning_changes_table():
    pairs = [(Entrant(2 * n), Entrant(2 * n + 1)) for n in range(4)]
    for _ in range(4):
        tables = tables_for(pairs, [1, 2, 5, 7])
        assert sorted(tables) == [1, 2, 5, 7]
        winner = pairs[0][0]
        pairs[0] = replace(winner, tables=[*winner.tables, tables[0]]), Entrant(1)
    assert sorted(pairs[0][0].tables) == [1, 2, 5, 7]


@pytest.mark.parametrize(
    ("had", "other_had"), [(["blue"], ["red"]), ([], ["red"]), (["red", "blue"], ["blue", "red"])]
)
def test_red_and_blue_go_in_turn(had, other_had):
    due, other = Entrant(0, sides=had), Entrant(1, sides=other_had)
    for seed in range(5):
        assert red_and_blue((other, due), Random(seed)) == (due, other)
