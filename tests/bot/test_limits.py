"""The largest messages, in every language, fit Discord's limits."""

import ast
from dataclasses import replace

import pytest

from bot import catalogue, i18n
from bot.services import coaching, leaderboards, matches, profiles, tournaments
from bot.views import board, games, guide, lessons, privacy, variants
from bot.views import coaching as coaching_views
from bot.views import leaderboards as leaderboard_views
from bot.views import profiles as profile_views
from bot.views import tournaments as tournament_views
from bot.views.curriculum import COURSES
from bot.views.message import Entry, Note, Picture
from engine import new_game
from engine.search import Analysis
from storage.models import GameRow, Page, Ranked, Rating, Tournament
from tests.games import random_game

ID = 2**63 - 1000
# Discord's longest name, with every character needing an escape.
NAMES = {ID + n: "*" * 32 for n in range(128)}
ROW = GameRow(
    id=10**9,
    guild_id=ID,
    channel_id=ID,
    message_id=ID,
    language="en",
    rules="walak-pussa:pits=6,style=1909,rounds=9",
    south_id=ID,
    north_id=ID + 1,
    mover_id=ID,
    rated=False,
    clock=86400,
    deadline=2**32,
    started_at=0,
    offer="takeback",
    offer_by=ID,
)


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
    assert all(len(button.label) <= 80 and len(button.custom_id) <= 100 for button in buttons)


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
        row = replace(ROW, rules=rules, moves=game.moves, language=language)
        match = matches.Match(row, game, NAMES, "text", [], game.last_moves(6))
        check(board.live(match))
        check(profile_views.replay(replace(match, row=replace(row, result="aborted")), 5))


def test_lists(language):
    check(games.running(matches.GameList([replace(ROW, id=n) for n in range(50)], NAMES), ID, 1))
    finished = [replace(ROW, id=n, result="draw") for n in range(profiles.HISTORY_PAGE)]
    check(profile_views.history(profiles.History(ID, matches.GameList(finished, NAMES), 5, 999)))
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
        channel_id=ID,
        language=language,
        name="*" * tournaments.MAX_NAME,
        organiser_id=ID,
        rules=ROW.rules,
        clock=86400,
        rounds=15,
        round=0 if state == "open" else 15,
        state=state,
    )
    draws = [replace(ROW, south_id=n, north_id=n + 1, result="draw") for n in list(NAMES)[::2]] * 15
    event = tournaments.Event(tournament, dict.fromkeys(NAMES, "in"), draws, {}, NAMES)
    for view in (tournament_views.live, tournament_views.announcement):
        check(view(event))
    for view in (tournament_views.page, tournament_views.panel):
        check(view(event, 3))


def test_teaching(language):
    game = random_game(ROW.rules, 1)[-2]
    value = Analysis(game.legal_moves()[0], -100, False)
    review = coaching.Review(
        [-100] * 999, [False] * 999, [coaching.Mistake(game, value, value)] * 3
    )
    for style in ("text", "animated"):
        check(coaching_views.review(matches.Match(ROW, game, NAMES, style, [], []), review))
        check(coaching_views.analysis(new_game("congkak"), [value] * 7, style))
        for rules in (*variants.READY_MADE, ROW.rules):
            check(guide.rules(rules, style))
        for variant, course in COURSES.items():
            for number in range(len(course)):
                check(lessons.task(variant, number, style))
    for view in (guide.overview, privacy.notice, privacy.confirm_erase):
        check(view())
