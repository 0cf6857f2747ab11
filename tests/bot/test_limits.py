"""The largest messages, in English and in a long-winded language, fit Discord's limits."""

from dataclasses import replace
from itertools import groupby, product

import pytest

from bot import features, i18n
from bot.chat.message import Entry, Menu, Note, Picture
from bot.computer.rules import reviews
from bot.computer.rules.coaching import Comparison
from bot.computer.views import reviews as review_views
from bot.games.rules import finding, lists, variants
from bot.games.rules.details import ChallengeDetails, GameDetails
from bot.games.rules.lists import Overview
from bot.games.views import board
from bot.games.views import history as history_views
from bot.games.views import lists as list_views
from bot.learning.views import guide, lessons
from bot.learning.views.curriculum import COURSES
from bot.newgame import views as new_game_views
from bot.newgame.rules import Setup
from bot.players import views as player_views
from bot.rankings.rules import leaderboards
from bot.rankings.rules.climbers import Climber
from bot.rankings.views import leaderboards as leaderboard_views
from bot.tournaments.rules import alerts, creating
from bot.tournaments.rules.details import TournamentDetails
from bot.tournaments.rules.formats import FORMATS
from bot.tournaments.rules.formats.field import Field
from bot.tournaments.rules.results import PairingDetails
from bot.tournaments.views import alerts as alert_views
from bot.tournaments.views import cross_table, panel, standings
from bot.tournaments.views import rounds as round_views
from engine import Side, new_game
from engine.advice import LINE_LENGTH
from engine.search import Analysis
from engine.variants import every_rules
from storage.challenges import Challenge
from storage.games import COMPUTER, StoredGame
from storage.leaderboards import Page, Ranked
from storage.messages import LiveMessage, Place
from storage.pairings import Pairing
from storage.ratings import Rating
from storage.tournaments import Tournament
from tests import pseudo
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
    deadline=2**32,
    status="extended",
    offer="draw",
    offer_by=ID,
)


def message():
    place = Place(ID, ID)
    return LiveMessage.new(ROW.subject, place, i18n.language.get()).at(place, ID)


def details(game, *styles):
    state = new_game(game.rules).play_all(game.moves)
    turns = [list(turn) for _, turn in groupby(state.last_moves(len(game.moves)), lambda m: m.side)]
    return GameDetails(game, state, turns[-2:], message(), NAMES, list(styles), Side.SOUTH, {})


def game_list(rows):
    ids = [row.id for row in rows]
    return finding.GameList(rows, NAMES, dict.fromkeys(ids, message()))


@pytest.fixture(params=pseudo.LANGUAGES)
def language(request):
    with pseudo.speaking(request.param):
        yield request.param


def check(view):
    if isinstance(view, Note):
        assert len(view.text) <= 2000 and len(view.buttons) <= 5
        return
    components, characters, buttons, menus = 1, 0, [], []
    for part in filter(None, view.parts):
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
            case Menu(placeholder, _, options):
                assert len(placeholder) <= 150 and len(options or ()) <= 25
                for option in options or ():
                    assert len(option.label) <= 100 and len(option.description or "") <= 100
                menus.append(part)
            case row:
                assert len(row) <= 5
                buttons += row
    controls = buttons + menus
    assert components + len(controls) <= 40 and characters <= 4000
    assert len({each.custom_id for each in controls}) == len(controls)
    assert all(len(each.custom_id or "") <= 100 for each in controls)
    assert all(len(button.label) <= 80 for button in buttons)


@pytest.mark.parametrize("rules", [ROW.rules, "congkak", "avalanche:seeds=6", "togyzkumalak"])
def test_boards_with_the_longest_stories(language, rules):
    for game in random_game(rules, 1)[1:-1:4]:
        row = replace(ROW, rules=rules, moves=game.moves)
        check(board.private(details(row, "text", "still")))
        check(history_views.replay(details(replace(row, result="aborted"), "text"), 5))


def test_the_card_that_sets_up_a_game(language):
    setting = new_game_views.Setting(has_clocks=True, has_others=True)
    for rules, opponent_id, shows_more in product(every_rules(), (ID, COMPUTER), (False, True)):
        setup = Setup(opponent_id, rules, False, max(variants.CLOCKS), best_of=15)
        check(new_game_views.card(replace(setup, shows_more=shows_more), setting, 6))


def test_lists(language):
    check(
        list_views.overview(
            Overview(game_list([replace(ROW, id=n) for n in range(50)]), [], [], [], 0), ID, 1
        )
    )
    terms = {"rules": "avalanche:seeds=6", "first": "me", "rated": True, "clock": 600}
    offer = Challenge(guild_id=ID, challenger_id=ID + 1, opponent_id=None, expires_at=0, **terms)
    offers = [
        ChallengeDetails(replace(offer, id=n), message(), NAMES, "still", Rating(ID, "", ID))
        for n in range(20)
    ]
    for page in (0, 3):
        check(list_views.overview(Overview(game_list([]), offers, [], offers, 99), ID, page))
    finished = [replace(ROW, id=n, result="draw") for n in range(lists.HISTORY_PAGE)]
    check(history_views.history(lists.History(ID, game_list(finished), 5, 999)))
    ranked = [
        Ranked(10**5, user, 9999, 9999, 9999, rating=Rating(ID, "kalah", user, streak=-999))
        for user in list(NAMES)[: leaderboards.PAGE + 1]
    ]
    page = Page(ranked[1:], ranked[0], 10**6)
    climbing = [Climber(each.user_id, 10**5, 10**5) for each in ranked[:3]]
    for period in ("month", "all"):
        table = leaderboards.Leaderboard("walak-pussa", period, 0, page, climbing, NAMES, language)
        check(leaderboard_views.leaderboard(table, ID))


@pytest.mark.parametrize("state", ["open", "running", "finished"])
@pytest.mark.parametrize(
    ("form", "size"), [("swiss", 128), ("league", 32), ("knockout", 32), ("knockout", 128)]
)
def test_the_largest_tournaments(language, state, form, size):
    players, best_of = list(NAMES)[:size], 15 if form == "knockout" else None
    rounds = FORMATS[form].rounds(size, 2) if FORMATS[form].rounds else 15
    last = {"open": 0, "running": 2, "finished": rounds}[state]
    terms = {"format": form, "games": 2, "days": 31, "closes_at": 2**32, "state": state}
    name = "*" * creating.MAX_NAME
    tournament = Tournament(
        **{"id": 10**9, "guild_id": ID, "name": name, "organiser_id": ID, "rules": ROW.rules},
        **{"clock": 600, "increment": 5, "rounds": rounds, "round": last, **terms},
    )
    pairings = []
    for number in range(1, last + 1):
        field = Field(players, [each.meeting for each in pairings], number - 1, rounds)
        for south, north in FORMATS["league" if form == "swiss" else form].pair(field):
            seats = {"south_id": south, "north_id": north}
            made = Pairing(id=10**9 + len(pairings), tournament_id=10**9, round=number, **seats)
            if number < last or state == "finished":
                made = replace(made, ruling=("draw", "south")[south % 3 == 0], reason="forfeit")
            games = [] if made.ruling else [replace(ROW, **seats)]
            pairings.append(PairingDetails(made, games, best_of))
    entrants, seeds = dict.fromkeys(players, "in"), players if last and form != "swiss" else ()
    event = TournamentDetails(
        tournament, message(), entrants, pairings, NAMES, seeds, {ROW.id: message()}
    )
    for view in (standings.live, alert_views.announcement):
        check(view(event))
    for number in (0, 3):
        check(panel.panel(event, number))
        check(panel.results(event, number))
        for style in ("still", "text"):
            check(standings.page(event, number, style))
            check(round_views.page(event, number - 1, style))
            if form == "league":
                check(cross_table.page(event, number, style))
    if last:
        told = players[: alerts.AT_ONCE_WITH_LINES]
        for task in (alerts.RULED, *[alerts.READY] * (form != "knockout")):
            check(alert_views.alert(task, alerts.Draft(event, [], told, language, False)))


def test_teaching(language):
    *earlier, game, _ = random_game(ROW.rules, 1)
    values = [Analysis(each.legal_moves()[0], -100, False) for each in earlier[-3:]]
    mistakes = list(map(reviews.Mistake, earlier[-3:], values, values))
    review = reviews.Review([-100] * 999, [False] * 999, mistakes)
    for style in ("text", "animated"):
        line = Comparison("A" * LINE_LENGTH, "B" * LINE_LENGTH, None)
        check(review_views.review(details(replace(ROW, moves=game.moves), style), review, line))
        for rules in (*variants.READY_MADE, ROW.rules):
            check(guide.rules(rules, style))
        for variant, course in COURSES.items():
            for number in range(len(course)):
                check(lessons.task(variant, number, style))
    check(guide.games())
    for note in (*player_views.notice(), player_views.confirm_erase()):
        check(note)
    check(
        guide.front_door({each.name: ID for each in features.COMMANDS}, "https://discord.com", "")
    )
    check(guide.games())
