from itertools import islice, product

import pytest

from bot.games.rules.alerts import STAYS_FOR
from bot.games.rules.challenges import MAX_OPEN_CHALLENGES
from tests.screen import answer, custom_id, labels, pinged, private, text


async def test_a_challenge_notifies_its_opponent_and_accepting_the_challenger(club):
    offer = await club.ask(club.alice, "challenge", opponent=club.bob)
    assert pinged(offer) == {club.bob.id}
    assert labels(offer)[:3] == ["Accept", "Decline", "Cancel"]
    assert "Kalah" in text(offer) and "Rated" in text(offer)

    await club.bob.click(offer, label="Accept")
    assert "to move" in text(offer), "the challenge became the board"
    assert pinged(offer) == set()
    await club.env.advance_time(STAYS_FOR)
    (notice,) = club.pings(club.alice)
    assert "accepted your challenge" in text(notice)


async def test_anyone_but_its_maker_may_accept_an_open_challenge(club):
    offer = await club.ask(club.alice, "challenge", first="opponent")
    assert "your own challenge" in private(await club.alice.click(offer, label="Accept"))
    await club.carol.click(offer, label="Accept")
    assert club.sql("SELECT south_id, north_id FROM games") == [(club.carol.id, club.alice.id)]


async def test_two_people_accepting_together_start_one_game(club):
    offer = await club.ask(club.alice, "challenge")
    async with club.together():
        results = [await player.click(offer, label="Accept") for player in (club.bob, club.carol)]
    assert club.sql("SELECT count(*) FROM games") == [(1,)]
    assert ["no longer open" in text(answer(result)) for result in results] == [False, True]


async def test_only_the_invited_answer_and_only_the_challenger_cancels(club):
    offer = await club.ask(club.alice, "challenge", opponent=club.bob)
    for label in ("Accept", "Decline"):
        assert "someone else" in private(await club.carol.click(offer, label=label))
    assert "Only the challenger" in private(await club.bob.click(offer, label="Cancel"))
    await club.bob.click(offer, label="Decline")
    assert "declined" in text(offer) and not labels(offer)

    await club.env.advance_time(3600)
    offer = await club.ask(club.alice, "challenge", opponent=club.bob)
    accept = custom_id(offer, "Accept")
    await club.alice.click(offer, label="Cancel")
    assert "cancelled" in text(offer)
    assert "no longer open" in private(await club.press_stale(club.bob, offer, accept))


async def test_a_quick_challenge_blocks_nobody_and_soon_expires(club):
    offer = await club.ask(club.alice, "challenge", opponent=club.bob, clock=300)
    await club.start(clock=3 * 86400, variant="oware")
    await club.env.advance_time(899)
    assert "Accept" in labels(offer)
    await club.env.advance_time(2)
    assert "expired" in text(offer) and not labels(offer)


@pytest.mark.parametrize(
    ("options", "rules"),
    [
        ({"seeds": 6}, "kalah:seeds=6"),
        ({"variant": "kalah:capture=always", "seeds": 3}, "kalah:seeds=3,capture=always"),
        ({"variant": "walak-pussa", "pits": 6, "rounds": 2}, "walak-pussa:pits=6,rounds=2"),
        ({"variant": "walak-pussa:rounds=3", "rounds": 1}, "walak-pussa"),
    ],
)
async def test_options_make_the_rules(club, options, rules):
    assert (await club.start(**options))["rules"] == rules


async def test_impossible_challenges_are_explained_privately(club):
    robot = club.guild.add_member(club.env.create_user("robot", bot=True))
    for options, says in [
        ({"opponent": club.alice}, "yourself"),
        ({"opponent": robot}, "bots can't play"),
        ({"pits": 7}, "Kalah has no `pits` option"),
        ({"variant": "walak-pussa", "seeds": 5}, "Kalah, Avalanche"),
    ]:
        assert says in private(await club.slash(club.alice, "challenge", **options))
    assert not club.messages()


async def test_the_first_move_is_drawn_by_lot(club):
    for _ in range(8):
        await club.bob.click(await club.ask(club.alice, "challenge"), label="Accept")
    assert len(club.sql("SELECT DISTINCT south_id FROM games")) == 2


async def test_open_challenges_and_running_games_are_limited(club, monkeypatch):
    monkeypatch.setattr("bot.games.rules.starting.MAX_RUNNING_GAMES", 1)
    terms = product(("kalah", "oware", "congkak/fair"), (3600, 28800, 86400, 259200), (True, False))
    offers = [
        await club.ask(club.alice, "challenge", variant=variant, clock=clock, rated=rated)
        for variant, clock, rated in islice(terms, MAX_OPEN_CHALLENGES)
    ]
    assert "20 open challenges" in private(
        await club.slash(club.alice, "challenge", variant="walak-pussa")
    )
    await club.bob.click(offers[0], label="Accept")
    assert "You have 1 game going" in private(await club.slash(club.bob, "challenge"))
    assert "challenger has 1" in private(await club.carol.click(offers[1], label="Accept"))


async def test_the_same_open_challenge_sent_twice_is_one(club):
    for _ in range(2):
        await club.slash(club.alice, "challenge", clock=300)
    (offer,) = club.messages()
    await club.bob.click(offer, label="Accept")
    assert "Looking for" not in private(await club.slash(club.carol, "games"))


async def test_a_quick_game_ends_its_players_other_quick_challenges(club):
    first, second = [await club.ask(club.alice, "challenge", clock=clock) for clock in (60, 300)]
    bobs = await club.ask(club.bob, "challenge", opponent=club.carol, clock=60)
    slow, accept = await club.ask(club.alice, "challenge"), custom_id(second, "Accept")
    await club.bob.click(first, label="Accept")
    assert all("has begun another quick game" in text(each) for each in (second, bobs))
    assert "no longer open" in private(await club.press_stale(club.carol, second, accept))
    assert "Accept" in labels(slow)
