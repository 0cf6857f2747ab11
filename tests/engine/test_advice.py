"""Why a move is good, in the games with even captures and tuzdyks."""

from engine import new_game
from engine.advice import merits


def seen(position, pit):
    return merits(new_game("togyzkumalak", position), pit)


def test_a_tuzdyk_is_told_from_a_capture():
    won = seen("1,2,3,4,5,6,7,8,9/9,8,7,6,5,4,3,2,1 36-36 s", "I")
    assert (won.tuzdyk, won.captured) == ("h", 3)
    even = merits(new_game("togyzkumalak"), "G")
    assert (even.tuzdyk, even.captured) == (None, 10)


def test_only_seeds_sown_into_ones_own_tuzdyk_are_a_merit():
    both = seen("1,2,t,4,5,6,7,8,22/9,t,7,6,5,4,3,2,1 35-35 s", "I")
    assert (both.toll, both.captured, both.race) == (2, 0, (2, 1))


def test_a_tuzdyk_that_is_stopped():
    position = "5,5,2,5,0,0,0,0,0/1,0,0,0,0,0,0,0,4 0-0 s"
    safe, careless = seen(position, "B"), seen(position, "D")
    assert (safe.stops_tuzdyk, safe.tuzdyk_risk) == (True, "D")
    assert (careless.stops_tuzdyk, careless.tuzdyk_risk) == (False, None)


def test_a_tuzdyk_is_threatened_only_by_a_player_who_may_have_one():
    assert seen("0,0,0,0,0,0,0,2,2/0,2,5,0,0,0,0,0,0 0-0 s", "H").tuzdyk_threat == "I"
    assert seen("0,0,0,0,0,0,0,2,2/0,2,5,t,0,0,0,0,0 0-0 s", "H").tuzdyk_threat is None


def test_a_move_that_hands_seeds_over_does_not_hoard():
    position = "1,t,1,0,0,0,0,0,3/5,1,0,0,0,0,0,0,0 0-0 s"
    assert [seen(position, pit).hoards for pit in "ACI"] == [False, True, False]


def test_a_move_that_wins_for_the_opponent_is_no_win():
    assert not seen("0,1,t,4,0,0,0,0,0/1,0,0,0,2,0,0,0,0 73-81 s", "B").wins


def test_in_mangala_it_is_an_empty_row_that_pays():
    quiet = merits(new_game("mangala"), "A")
    assert (quiet.hoards, quiet.races_to_empty) == (False, True)
    last = merits(new_game("mangala", "0,0,0,0,0,1/1,0,0,8,0,4 12-22 s"), "F")
    assert (last.wins, last.extra_move, last.race) == (True, False, (14, 0))
