"""The largest messages, in every language, fit Discord's limits."""

import ast
from dataclasses import replace

import pytest

from bot import catalogue, i18n
from bot.commands import COMMANDS
from bot.services.computer import coaching
from bot.services.games import finding
from bot.services.games.details import GameDetails
from bot.services.games.invitations import Invitation
from bot.services.games.overview import Overview
from bot.services.games.replay import with_turns
from bot.services.rankings import leaderboards, profiles
from bot.services.tournaments import entries, organising
from bot.views import board, games, guide, lessons, privacy, tournament_news, variants
from bot.views import coaching as coaching_views
from bot.views import leaderboards as leaderboard_views
from bot.views import profiles as profile_views
from bot.views import tournaments as tournament_views
from bot.views.curriculum import COURSES
from bot.views.message import Entry, Note, Picture
from engine import Side
from engine.search import Analysis
from storage.challenges import Challenge
from storage.clocks import Clock, Pause
from storage.games import StoredGame
from storage.leaderboards import Page, Ranked
from storage.postings import Home, Posting
from storage.ratings import Rating
from storage.tournaments import Tournament
from tests.games import random_game

ID = 2**63 - 1000
# Discord's longest name, with every character needing an escape.
NAMES = {ID + n: "*" * 32 for n in range(128)}
ROW = StoredGame(
    id=10**9,
    guild_id=ID,
    rules="walak-pussa:pits=6,style=1909,rounds=9",
    south_id=ID,
    north_id=ID + 1,
    mover_id=ID,
    rated=False,
    clock=86400,
    started_at=0,
    offer="draw",
    offer_by=ID,
)


CLOCK = Clock(ROW.id, ID, 86400, None, 86400, 86400).paused(Pause.HIDDEN, 2**32)


def posting():
    home = Home(ID, ID)
    return Posting.new(ROW.subject, home, i18n.language.get()).at(home, ID)


def details(row, *styles):
    game, turns = with_turns(row)
    return GameDetails(row, game, turns, posting(), CLOCK, NAMES, [], list(styles), Side.SOUTH)


def game_list(rows):
    ids = [row.id for row in rows]
    clocks = dict.fromkeys(ids, CLOCK.started(2**32))
    return finding.GameList(rows, NAMES, dict.fromkeys(ids, posting()), clocks)


@pytest.fixture(params=i18n.catalogues())
def language(request):
    with i18n.speaking(request.param):
        yield request.param


def check(message):
    if isinstance(message, Note):
        assert len(message.text) <= 2000 and len(message.buttons) <= 5
        return
    components, characters, buttons = 1, 0, []
    for part in filter(None, message.parts):
        components += 1
        if isinstance(part, Picture):
            assert len(part.alt) <= 1024
        # A picture that cannot be drawn is sent as its words.
        match part:
            case str(words) | Picture(alt=words):
                characters += len(words.encode("utf-16-le")) // 2
            case Entry(words, button):
                characters, components = characters + len(words), components + 1
                buttons.append(button)
            case row:
                assert len(row) <= 5
                buttons += row
    assert components + len(buttons) <= 40 and characters <= 4000
    assert len({button.custom_id for button in buttons}) == len(buttons)
    assert all(len(button.label) <= 80 and len(button.custom_id or "") <= 100 for button in buttons)


def test_every_label_and_sentence(language):
    for path in catalogue.SOURCE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "button":
                marked = [
                    each.value for each in ast.walk(node.args[0]) if isinstance(each, ast.Constant)
                ]
                assert all(len(i18n.catalogues()[language].gettext(str(m))) <= 80 for m in marked)
    for message in catalogue.template():
        if message.id and isinstance(message.id, str):
            assert len(i18n.catalogues()[language].gettext(message.id)) <= 1000


@pytest.mark.parametrize("rules", [ROW.rules, "congkak", "avalanche:seeds=6"])
def test_boards_with_the_longest_stories(language, rules):
    for game in random_game(rules, 1)[1:-1:4]:
        row = replace(ROW, rules=rules, moves=game.moves)
        check(board.private(details(row, "text", "still")))
        check(profile_views.replay(details(replace(row, result="aborted"), "text"), 5))


def test_lists(language):
    check(
        games.overview(
            Overview(game_list([replace(ROW, id=n) for n in range(50)]), [], [], []), ID, 1
        )
    )
    terms = {"rules": "avalanche:seeds=6", "first": "me", "rated": True, "clock": 600}
    offer = Challenge(guild_id=ID, challenger_id=ID + 1, opponent_id=None, expires_at=0, **terms)
    offers = [
        Invitation(replace(offer, id=n), posting(), NAMES, Rating(ID, "", ID)) for n in range(20)
    ]
    for page in (0, 3):
        check(games.overview(Overview(game_list([]), offers, [], offers), ID, page))
    finished = [replace(ROW, id=n, result="draw") for n in range(profiles.HISTORY_PAGE)]
    check(profile_views.history(profiles.History(ID, game_list(finished), 5, 999)))
    ranked = [
        Ranked(10**5, user, 9999, 9999, 9999, rating=Rating(ID, "kalah", user, streak=-999))
        for user in list(NAMES)[: leaderboards.PAGE + 1]
    ]
    page = Page(ranked[1:], ranked[0], 10**6)
    table = leaderboards.Leaderboard("walak-pussa", "month", 5, page, NAMES, language)
    check(leaderboard_views.leaderboard(table, ID))


@pytest.mark.parametrize("state", ["open", "running", "finished"])
def test_a_tournament_of_128(language, state):
    tournament = Tournament(
        id=10**9,
        guild_id=ID,
        name="*" * organising.MAX_NAME,
        organiser_id=ID,
        rules=ROW.rules,
        clock=86400,
        rounds=15,
        round=0 if state == "open" else 15,
        state=state,
    )
    drawn = replace(ROW, moves="Aa", result="draw")
    draws = [replace(drawn, south_id=n, north_id=n + 1) for n in list(NAMES)[::2]] * 15
    event = entries.TournamentDetails(
        tournament, posting(), dict.fromkeys(NAMES, "in"), draws, {}, NAMES, {ROW.id: posting()}
    )
    for view in (tournament_views.live, tournament_news.announcement):
        check(view(event))
    for view in (tournament_views.page, tournament_views.panel):
        check(view(event, 3))


def test_teaching(language):
    *earlier, game, _ = random_game(ROW.rules, 1)
    values = [Analysis(each.legal_moves()[0], -100, False) for each in earlier[-3:]]
    mistakes = list(map(coaching.Mistake, earlier[-3:], values, values))
    review = coaching.Review([-100] * 999, [False] * 999, mistakes)
    for style in ("text", "animated"):
        check(coaching_views.review(details(replace(ROW, moves=game.moves), style), review))
        for rules in (*variants.READY_MADE, ROW.rules):
            check(guide.rules(rules, style))
        for variant, course in COURSES.items():
            for number in range(len(course)):
                check(lessons.task(variant, number, style))
    for view in (privacy.notice, privacy.confirm_erase):
        check(view())
    check(guide.front_door({each.name: ID for each in COMMANDS}, "https://discord.com"))
