"""Private games and hidden channels, from the seat of someone who is shut out."""

import discord
import pytest

from storage.times import DAY
from tests.bot.test_exports import records
from tests.bot.test_tournaments import Night
from tests.screen import answer, labels, private, text


@pytest.fixture
def lobby(club):
    return club.guild.create_text_channel("lobby")


@pytest.fixture
async def warden(club):
    """A manager who, unlike the owner, cannot see the club's channel."""
    role = club.guild.create_role("warden", permissions=discord.Permissions(manage_guild=True))
    member = club.guild.add_member(club.env.create_user("warden"), roles=[role])
    club.deny("view_channel", to=member)
    await club.env.settle()
    return member


async def finished_cup(club):
    night = await Night(club).open(3, rounds=1)
    await night.start()
    (table,) = night.tables()
    await night.finish_round()
    await club.env.advance_time(120)
    ((winner,), *_) = club.sql("SELECT user_id FROM winners")
    return table, night.players[winner]


async def test_a_manager_voids_a_private_game_unseen(club):
    table, manager = await club.play(private=True), club.manager
    for _stage in ("running", "finished"):
        for command in ("board", "export"):
            assert "no game 1" in private(await club.slash(manager, command, game=table.id))
        if not table["result"]:
            await club.slash(club.alice, "move", pit="A")
            await table.resign(club.alice)
    assert "Replay" not in labels(await club.ask(manager, "history", player=club.alice))
    asked = await club.ask(manager, "void", game=table.id)
    assert "alice" not in text(asked) and "Kalah" not in text(asked)
    for button in ("replay:1", "review:1", "study_game:1:0", "score_sheet:1", "text:1"):
        assert "no game 1" in private(await club.press_stale(manager, asked, button))
    await manager.click(asked, label="Void")
    assert table["voided"]


async def test_a_game_in_a_hidden_channel_opens_to_a_manager_only_once_over(club, lobby, warden):
    table = await club.start()
    for command in ("board", "export"):
        assert "no game 1" in private(await warden.slash(lobby, command, game=table.id))
    assert "alice" not in private(await warden.slash(lobby, "void", game=table.id))
    await table.both_move()
    await table.resign(club.bob)
    assert "alice" in private(await warden.slash(lobby, "void", game=table.id))
    assert "Replay" in labels(answer(await warden.slash(lobby, "history", player=club.bob)))


async def test_a_challenge_cannot_be_taken_from_a_list_after_losing_its_channel(club, lobby):
    await club.slash(club.alice, "challenge")
    listed = answer(await club.bob.slash(lobby, "games"))
    club.deny("view_channel", to=club.bob)
    await club.env.settle()
    assert "no longer open" in private(await club.bob.click(listed, label="Play alice"))


async def test_a_hidden_tournament_is_as_if_there_were_none(club, lobby, warden):
    none = private(await warden.slash(lobby, "tournament"))
    night = await Night(club).open(3)
    await night.start()
    refusal = answer(await warden.slash(lobby, "tournament"))
    assert text(refusal) == none
    pages = (f"{action}:1:0" for action in ("standings", "rounds", "cross_table", "manage"))
    for button in (*pages, "join:1", "ready:1", "results:1:0", "call_off:1:1"):
        assert private(await club.press_stale(warden, refusal, button)) == none
    assert not await warden.autocomplete(lobby, "export", "tournament", "")
    assert "no tournament 1" in private(await warden.slash(lobby, "export", tournament=1))
    asked = answer(await warden.slash(lobby, "bar", player=club.alice))
    await warden.click(asked, label="Bar")
    assert "is barred" in text(asked) and "Cup" not in text(asked)
    assert "Cup" in private(await club.carol.slash(lobby, "tournament"))
    assert await records(answer(await club.carol.slash(lobby, "export", tournament=1)))


async def test_an_entrant_who_is_shut_out_still_sees_their_tournament(club, lobby):
    (entrant,) = (await Night(club).open(1)).players.values()
    club.deny("view_channel", to=entrant)
    await club.env.settle()
    assert "Cup" in private(await entrant.slash(lobby, "tournament"))


async def test_only_its_organiser_brings_a_hidden_tournament_into_the_open(club, lobby, warden):
    await Night(club).open(1)
    assert "Cup" in private(await club.manager.slash(lobby, "tournament"))
    assert not club.messages(lobby)
    await club.alice.slash(lobby, "tournament")
    assert "Cup" in text(club.messages(lobby)[0])


async def test_a_finished_hidden_tournament_keeps_its_name_to_itself(club, lobby, warden):
    table, winner = await finished_cup(club)
    assert not await warden.autocomplete(lobby, "tournament", "after", "")
    final = await warden.slash(lobby, "tournament", name="Final", format="knockout", after=1)
    assert "No tournament with that number" in private(final)
    (record,) = await records(answer(await warden.slash(lobby, "export", game=table.id)))
    assert "Event" not in record.tags
    assert "last round" not in private(await warden.slash(lobby, "board", game=table.id))
    assert "last round" in private(await club.carol.slash(lobby, "board", game=table.id))
    # Carol may see it, but these answers are for the whole lobby.
    roll = answer(await club.carol.slash(lobby, "leaderboard", period="winners"))
    for card in (roll, answer(await club.carol.slash(lobby, "profile", player=winner))):
        assert "Won a tournament" in text(card) and "Cup" not in text(card)
    assert "Cup" not in private(await club.press_stale(warden, roll, "past_winners::all:0"))
    assert "Won Cup" in private(await club.press_stale(club.carol, roll, "past_winners::all:0"))


@pytest.mark.parametrize("is_hidden", [True, False])
async def test_a_board_that_leaves_its_tournament_tells_of_it_only_if_all_may_see_that(
    club, lobby, is_hidden
):
    night = await Night(club).open(4, clock=DAY)
    await night.start()
    table, _other = night.tables()
    await table.both_move()
    if is_hidden:
        club.deny("view_channel", to=club.bob)
    await table.south.slash(lobby, "board", game=table.id)
    (board,) = club.messages(lobby)
    watched = answer(await club.press_stale(club.bob, board, f"watch:{table.id}"))
    await club.env.advance_time(600)
    await table.south.click(answer(await table.south.slash(lobby, "resign")), label="Resign")
    await club.env.advance_time(120)

    board, alert = club.messages(lobby)
    for message in (board, watched):
        assert "settle your rating" in text(message), "the ratings are the game's own"
        assert ("waiting for 1 more game" in text(message)) != is_hidden
    for message in (board, alert):
        assert ("Standings" in labels(message)) != is_hidden


async def test_a_title_is_named_in_public_where_the_same_people_read(club, lobby):
    _table, winner = await finished_cup(club)
    assert "Won Cup" in text(answer(await winner.slash(lobby, "profile")))
    for channel, named in ((club.channel, False), (lobby, True)):
        club.deny("view_channel", to=club.bob, channel=channel)
        await club.env.settle()
        assert ("Won Cup" in text(answer(await winner.slash(lobby, "profile")))) == named


async def test_the_explorer_knows_nothing_of_a_private_game(club):
    table = await club.play(private=True)
    await club.slash(club.alice, "move", pit="A")
    await table.resign(club.alice)
    await club.env.advance_time(120)
    board = await club.ask(club.manager, "analyse", player=club.alice)
    assert table["result"] == "north" and "has not moved from this position" in text(board)
