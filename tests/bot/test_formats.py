"""Leagues and knockouts as ways of pairing, and the ranking that all formats share."""

import random
from collections import Counter
from itertools import combinations, permutations

import pytest

from bot.tournaments.rules import ranking
from bot.tournaments.rules.formats import FORMATS, knockout
from bot.tournaments.rules.formats.field import Field, Meeting


def play(name, size, games=1, pick=min):
    """All its meetings. Players go by their seeds, and `pick` says who wins."""
    form, players, meetings = FORMATS[name], range(1, size + 1), []
    rounds = form.rounds(size, games)
    for number in range(rounds):
        for south, north in form.pair(Field(players, meetings, number, rounds)):
            winner = pick([south, north]) if north else south
            points = (winner == south, winner == north)
            meetings.append(Meeting(south, north, points, number + 1, winner))
    return Field(players, meetings, rounds, rounds)


@pytest.mark.parametrize("size", range(3, 33))
def test_in_a_league_all_meet_with_sides_balanced(size):
    once, twice = play("league", size), play("league", size, 2)
    met = [tuple(sorted((each.south, each.north))) for each in once.games]
    assert sorted(met) == list(combinations(once.players, 2))
    assert sorted((g.south, g.north) for g in twice.games) == list(permutations(once.players, 2))
    firsts = Counter(each.south for each in once.games)
    assert all(abs(2 * firsts[player] - (size - 1)) <= 1 for player in once.players)
    for number in range(1, twice.rounds + 1):
        seated = [p for m in twice.meetings if m.round == number for p in (m.south, m.north) if p]
        assert sorted(seated) == list(once.players)
    assert FORMATS["league"].scores(once)[1][0] == size - 1, "a rest gives no point"


@pytest.mark.parametrize("size", [3, 4, 5, 6, 9, 12, 32])
def test_in_a_double_league_nobody_has_one_side_three_rounds_running(size):
    field = play("league", size, 2)
    for player in field.players:
        own = (each for each in field.meetings if player in (each.south, each.north))
        sides = "".join("-" if not m.north else "S" if m.south == player else "N" for m in own)
        assert "SSS" not in sides and "NNN" not in sides


@pytest.mark.parametrize("paired", range(1, 6))
def test_a_double_league_that_began_in_the_plain_order_plays_every_game_once(paired):
    meetings = [each for each in play("league", 6).meetings if each.round <= paired]
    for number in range(paired, 10):
        pairs = FORMATS["league"].pair(Field(range(1, 7), meetings, number, 10))
        meetings += [Meeting(*pair, round=number + 1) for pair in pairs]
    assert sorted((m.south, m.north) for m in meetings) == list(permutations(range(1, 7), 2))


@pytest.mark.parametrize("size", [*range(2, 18), 30, 65, 128])
def test_in_a_knockout_the_top_seeds_rest_first_and_meet_last(size):
    field = play("knockout", size)
    assert len(field.games) == size - 1
    assert sorted(field.byes) == list(range(1, 2**field.rounds - size + 1))
    for each in field.games:
        assert each.south + each.north == 2 ** (field.rounds - each.round + 1) + 1
    upset = play("knockout", size, pick=random.Random(size).choice)
    losers = [g.north if g.winner == g.south else g.south for g in upset.games]
    assert sorted([*losers, *knockout.columns(upset)[-1]]) == list(field.players)


def test_a_tie_break_is_shown_only_where_it_decides():
    scores = {1: (3, 9, 9), 2: (2, 5, 1), 3: (2, 4, 3), 4: (2, 4, 2), 5: (1, 2, 1), 6: (1, 2, 1)}
    found = ranking.standings(list(scores), [], scores, have_played=scores)
    assert [(each.rank, each.tie_breaks) for each in found] == [
        *((1, ()), (2, (5,)), (3, (4, 3)), (4, (4, 2)), (5, ()), (5, ()))
    ]
