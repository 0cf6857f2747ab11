"""Each reason is true of one move and not of the other.

The checker here reads the English and plays the moves. It shares no code with the coach.
"""

import random
import re
import threading
from unittest import mock

import pytest

from bot.computer.rules import coaching
from bot.computer.rules.coaching import wait_for_search
from bot.computer.views import claims
from engine import advice, new_game, search
from engine.search import loading
from engine.steps import Capture, ExtraMove, NewTuzdyk, Sweep
from engine.variants import every_rules
from tests.screen import answer, labels, private, text

GAMES = sorted({rules.split(":")[0] for rules in every_rules()})
PITS, SEEDS = r"(#?\w(?: → #?\w)*)", r"(?:only )?(nothing|\d+)(?: seeds?)?"


def play(game, written):
    """Play one player's moves as a sentence names them, and return the game and every step."""
    steps, side = [], game.turn
    for pit in written.replace("#", "").split(" → "):
        assert game.turn is side
        game = game.play(pit)
        steps += game.last_move.steps
    return game, steps


def captured(steps):
    return sum(step.seeds for step in steps if isinstance(step, Capture))


def has(steps, kind):
    return any(isinstance(step, kind) for step in steps)


def most_captured(game, side):
    if game.turn is not side:
        return 0
    options = map(game.play, game.legal_moves())
    return max(captured(each.last_move.steps) + most_captured(each, side) for each in options)


def won(game, line, side, turns):
    """Count what a side's store gains along a line, until that side has had so many turns."""
    start = game.position.stores[side]
    for pit in line:
        mover, game = game.turn, game.play(pit)
        turns -= mover is side and game.turn is not side
        if not turns:
            break
    assert not turns or game.is_over
    return game.position.stores[side] - start


def amount(game, sentence, line, turns):
    """Check one sentence, and return what it counts and how much of that there is."""
    me, you = game.turn, game.turn.other
    said = sentence.replace("has nothing to capture", "can capture nothing")
    said = re.sub("[Ww]ith good play, ", "", said)
    first = re.match(f"(?:After )?{PITS}", said)
    after, steps = play(game, first[1])
    assert after.moves == game.moves + line[: len(after.moves) - len(game.moves)]
    rest = said[first.end() :].lstrip(", ")
    for words, kind in (("a tuzdyk", NewTuzdyk), ("an extra move", ExtraMove)):
        if match := re.fullmatch(rf"the opponent \w+ {words} with {PITS}\.", rest):
            assert after.turn is you and has(play(after, match[1])[1], kind)
            return (you, kind), 1
        if re.fullmatch(rf"no reply \w+ {words}\.", rest):
            assert after.turn is not me
            assert not any(has(play(after, pit)[1], kind) for pit in after.legal_moves())
            return (you, kind), 0
        if match := re.fullmatch(rf"(misses|wins|ends in the store and earns) {words}\.", rest):
            assert has(steps, kind) == (match[1] != "misses")
            return (me, kind), int(has(steps, kind))
    if match := re.fullmatch(rf"the opponent captures {SEEDS} with {PITS}\.", rest):
        assert after.turn is you
        what, real = (you, Capture), captured(play(after, match[2])[1])
    elif match := re.fullmatch(rf"the opponent can capture {SEEDS}\.", rest):
        assert after.turn is not me
        what, real = (you, Capture), most_captured(after, you)
    elif match := re.fullmatch(rf"captures {SEEDS}\.", rest):
        assert after.turn is not me
        what, real = (me, Capture), captured(steps)
    elif match := re.fullmatch(rf"adds {SEEDS} to the opponent's row\.", rest):
        grown = after.position.seeds_in_row(you) - game.position.seeds_in_row(you)
        what, real = (you, "row"), max(grown, 0)
    elif match := re.fullmatch(
        rf"(?:you take|the opponent takes) {SEEDS}(?: left)? at the end\.", rest
    ):
        side, end = you if "opponent" in rest else me, game.play_all(line)
        assert end.is_over
        swept = (step for step in end.last_move.steps if isinstance(step, Sweep))
        what, real = (side, Sweep), sum(step.seeds for step in swept if step.side is side)
    else:
        match = re.fullmatch(
            rf"(?:the opponent )?wins {SEEDS} (\(in \d turns?\)|in that time)\.", rest
        )
        side = you if "opponent" in rest else me
        what, real = (side, "seeds"), won(game, line, side, turns)
    assert real == int(match[1].replace("nothing", "0")), sentence
    return what, real


def random_line(game, pit, rng):
    end = game.play(pit)
    while not end.is_over and len(end.moves) < len(game.moves) + advice.LINE_LENGTH:
        end = end.play(rng.choice(end.legal_moves()))
    return end.moves[len(game.moves) :]


@pytest.mark.parametrize("rules", GAMES)
def test_no_claim_is_false_or_true_of_both_moves_or_too_small_to_matter(rules):
    rng, game, checked = random.Random(rules), new_game(rules), []
    for _ in range(150):
        game = game.play(rng.choice(game.legal_moves()))
        game = new_game(rules) if game.is_over else game
        if len(game.legal_moves()) < 2:
            continue
        lines = [random_line(game, pit, rng) for pit in rng.sample(game.legal_moves(), 2)]
        cost = rng.randint(2, 15)
        if reason := advice.reason(game, *lines, cost):
            said = claims.claim(reason, game.rules)
            turns = re.search(r"in (\d) turn", said.worse)
            (what, worse), (same, better) = (
                amount(game, sentence, line, turns and int(turns[1]))
                for sentence, line in zip(said, lines, strict=True)
            )
            gain = better - worse if what[0] is game.turn else worse - better
            assert what == same and gain > 0, (game, said)
            assert what[1] in (NewTuzdyk, ExtraMove) or 3 * gain >= cost, (game, said)
            checked.append(reason.kind)
    assert len(checked) >= 15 and (rules != "kalah" or advice.Kind.LEFT_OVER in checked)


def test_an_extra_move_that_both_moves_earn_is_no_reason():
    game, rng = new_game("kalah", "6,1,7,3,0,1/1,3,9,0,1,8 5-3 s"), random.Random(1)
    for _ in range(30):
        reason = advice.reason(game, random_line(game, "A", rng), random_line(game, "F", rng), 2)
        assert not reason or "earns an extra move." not in claims.claim(reason, game.rules).better


def test_a_capture_explains_only_a_cost_of_its_own_size():
    game = new_game("kalah", "1,0,0,0,9,0/1,0,0,0,0,1 0-0 s")
    assert claims.claim(advice.reason(game, "Aa", "EfA", 10), game.rules) == (
        "After A, the opponent captures 10 seeds with a.",
        "After E, the opponent has nothing to capture.",
    )
    assert advice.reason(game, "Aa", "EfA", 60) is None


async def test_a_review_waits_for_the_compiled_search_unless_it_can_never_come(
    club, monkeypatch, tmp_path, quick_coaching
):
    given_up = threading.Event()

    def build(_folder):
        given_up.wait()
        raise ImportError("no numba")

    async def in_this_process(_user_id, job):
        return job()

    table = await club.start(variant="oware", rated=False)
    await table.play("AaBb")
    await table.resign(club.bob)
    monkeypatch.setattr(loading.Loader, "_load_code", build)
    monkeypatch.setattr(search, "_loader", loading.Loader(tmp_path, 0, wait=False))
    monkeypatch.setattr(coaching, "WAIT_SECONDS", 0.01)
    with (
        mock.patch.object(coaching, "wait_for_search", wait_for_search),
        mock.patch.object(club.env.bot.ctx.workers, "run", in_this_process),
    ):
        early = private(await club.alice.click(table.board, label="Review"))
        given_up.set()
        monkeypatch.setattr(coaching, "WAIT_SECONDS", 30)
        later = private(await club.alice.click(table.board, label="Review"))
    assert "still warming up" in early and "Review of game" not in early
    assert "Review of game" in later and "not at full strength" in later


async def test_a_review_has_a_page_for_each_mistake_and_its_lines_open(club, quick_coaching):
    table = await club.start(rated=False)
    await table.play_out()
    pages = [answer(await club.alice.click(table.board, label="Review"))]
    while "Next mistake" in labels(pages[-1]):
        pages.append(answer(await club.alice.click(pages[-1], label="Next mistake")))
    told = [re.findall(r"Move (\d+): .* cost (?:about )?(\d+)", text(page)) for page in pages]
    numbers, costs = zip(*((int(number), int(cost)) for ((number, cost),) in told), strict=True)
    assert len(set(numbers)) == 3 and list(costs) == sorted(costs, reverse=True)
    better = re.search(r"Better was \*\*(.)", text(pages[-1]))[1]
    board = answer(await club.alice.click(pages[-1], label=f"Step through {better}"))
    reached = new_game().play_all(table["moves"][: numbers[-1] - 1] + better)
    assert reached.notation() in text(board)
