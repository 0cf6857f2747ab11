import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.tournaments.rules import ranking
from bot.tournaments.rules.formats import swiss
from bot.tournaments.rules.formats.field import Field, Meeting, points

RESULTS = [(1, 0), (1, 0), (0, 1), (0.5, 0.5), (0, 0)]


def can_avoid_repeats(players, met, may_rest):
    """By brute force, so that it shares nothing with the matching."""
    if len(players) % 2:
        return any(can_avoid_repeats([p for p in players if p != r], met, ()) for r in may_rest)
    return not players or any(
        can_avoid_repeats([p for p in players[1:] if p != other], met, ())
        for other in players[1:]
        if frozenset((players[0], other)) not in met
    )


def run(size, rounds, seed, churn=False):
    """Yields each round's players, what came before it, and its pairing."""
    rng, players, meetings, byes = random.Random(seed), list(range(1, size + 1)), [], []
    for number in range(rounds):
        if churn and rng.random() < 0.4:
            players.append(1000 + number)
        if churn and rng.random() < 0.4 and len(players) > 2:
            players.remove(rng.choice(players))
        paired = swiss.pair(players, meetings, byes, rounds - number)
        yield players, meetings, byes, paired
        meetings = meetings + [Meeting(*pair, rng.choice(RESULTS)) for pair in paired.pairs]
        byes = byes + [paired.bye] * (paired.bye is not None)


@given(st.integers(3, 11), st.integers(1, 12), st.integers(0, 999), st.booleans())
def test_no_needless_repeat_and_no_early_second_bye(size, rounds, seed, churn):
    for players, meetings, byes, paired in run(size, rounds, seed, churn):
        seated = [player for pair in paired.pairs for player in pair]
        assert sorted(filter(None, [*seated, paired.bye])) == sorted(players)
        may_rest = [p for p in players if byes.count(p) == min(map(byes.count, players))]
        assert paired.bye is None or paired.bye in may_rest
        met = {frozenset((meeting.south, meeting.north)) for meeting in meetings}
        if any(frozenset(pair) in met for pair in paired.pairs):
            assert not can_avoid_repeats(players, met, may_rest)


@pytest.mark.parametrize("size", range(3, 11))
def test_a_small_field_repeats_nothing_until_all_have_met(size):
    # A bye is one more opponent, so an all-play-all is a schedule of so many rounds.
    all_play_all = size - 1 + size % 2
    for rounds in *range(3, all_play_all + 1), 15:
        for seed in range(4):
            met = Counter()
            for number, (*_, paired) in enumerate(run(size, rounds, seed)):
                met.update(map(frozenset, paired.pairs))
                met.update([paired.bye] * (size % 2))
                assert max(met.values()) == number // all_play_all + 1, (rounds, seed)


@pytest.mark.parametrize("size", [3, 5, 7, 9, 11])
def test_a_sole_leader_has_no_bye_while_anyone_else_is_owed_one(size):
    for rounds in range(2, min(size, 7) + 1):
        for seed in range(12 if size < 9 else 2):
            for players, meetings, byes, paired in run(size, rounds, seed):
                totals, others = points(meetings, byes), set(players) - {paired.bye}
                leads = all(totals[paired.bye] > totals[other] for other in others)
                assert not leads or others <= set(byes), (rounds, seed)


def test_scores_give_way_only_to_a_round_that_will_be_played():
    meetings = [
        *(Meeting(1, 4, (1, 0)), Meeting(2, 5, (1, 0)), Meeting(3, 6, (0, 1))),
        *(Meeting(5, 1, (0, 1)), Meeting(6, 2, (1, 0)), Meeting(4, 3, (1, 0))),
    ]

    def boards(rounds_left):
        return set(map(frozenset, swiss.pair(range(1, 7), meetings, [], rounds_left).pairs))

    # After these three, 1, 2 and 3 would have only each other left to meet.
    dead_end = set(map(frozenset, [(1, 6), (2, 4), (3, 5)]))
    assert boards(1) == dead_end != boards(2)


@settings(max_examples=40)
@given(st.integers(3, 30), st.integers(1, 7), st.integers(0, 999))
def test_moving_first_is_shared_evenly(size, rounds, seed):
    firsts = Counter()
    for *_, paired in run(size, rounds, seed):
        firsts.update(south for south, _ in paired.pairs)
        firsts.subtract(north for _, north in paired.pairs)
        assert max(map(abs, firsts.values())) <= 2


def test_winners_meet_winners_in_the_largest_field():
    first = [Meeting(n, n + 64, (n % 2, 1 - n % 2)) for n in range(1, 65)]
    winners = {meeting.south if meeting.points[0] else meeting.north for meeting in first}
    paired = swiss.pair(range(1, 129), first, [])
    assert len(paired.pairs) == 64
    assert all((a in winners) == (b in winners) and a > 64 >= b for a, b in paired.pairs)


def test_a_bye_or_a_round_sat_out_is_a_game_against_ones_own_score():
    meetings = [
        *(Meeting(1, 2, (1, 0), 1), Meeting(3, 4, (1, 0), 1), Meeting(5, None, round=1)),
        *(Meeting(3, 1, (0, 1), 2), Meeting(2, 4, (0.5, 0.5), 2), Meeting(6, None, round=2)),
    ]
    field = Field(range(1, 7), meetings, 2, 2)
    scores = swiss.scores(field)
    assert [
        (each.rank, each.user_id, *scores[each.user_id])
        for each in ranking.standings(field.players, [], scores, ranking.have_played(field))
    ] == [
        (1, 1, 2, 1.5, 1.5),
        (2, 3, 1, 2.5, 0.5),
        (3, 5, 1, 2, 1),
        (3, 6, 1, 2, 1),
        (5, 2, 0.5, 2.5, 0.25),
        (6, 4, 0.5, 1.5, 0.25),
    ]


def test_a_leaver_is_worth_a_draw_for_each_later_round_and_a_forfeit_no_more_than_its_loser():
    meetings = [
        *(Meeting(1, 2, (1, 0), 1), Meeting(3, 4, (1, 0), 1, was_played=False)),
        *(Meeting(1, 3, (0, 1), 2), Meeting(4, None, round=2)),
        *(Meeting(3, 4, (1, 0), 3), Meeting(1, None, round=3)),
    ]
    scores = swiss.scores(Field(range(1, 5), meetings, 3, 3))
    assert scores[1] == (2, 1 + 3 + 1.5, 1 + 1.5)
    assert scores[3] == (3, 1 + 2 + 1, 1 + 2 + 1)
