"""The lessons of /learn. The engine plays each press, and `goal` says whether it did the thing."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.i18n import N_
from engine import Game, Move, Side
from engine.steps import Capture, Drop, ExtraMove, NewRound, Pass, Spared, Sweep


@dataclass(frozen=True, slots=True)
class Lesson:
    """`task` comes before the press, `moral` after a right one, and `nudge` after a wrong one."""

    title: str
    rules: str
    position: str
    task: str
    goal: Callable[[Move, Game], object]
    moral: str
    nudge: str | None = None


def _extra_move(move: Move, after: Game) -> object:
    return move.all(ExtraMove)


def _capture(move: Move, after: Game) -> object:
    return move.all(Capture)


def _relay(move: Move, after: Game) -> object:
    return move.laps > 1


def _lost_in_the_sweep(move: Move, after: Game) -> object:
    led = move.before.stores[Side.SOUTH] > move.before.stores[Side.NORTH]
    return led and move.all(Sweep) and after.outcome and after.outcome.winner is Side.NORTH


def _empty_row(rules: str) -> Lesson:
    return Lesson(
        N_("An empty row"),
        rules,
        "0,0,0,0,0,1/1,0,0,8,0,4 22-12 s",
        N_("You are well ahead, but have one seed left. Sow it and watch North's row."),
        _lost_in_the_sweep,
        N_(
            "When either row is empty the game ends, and each player keeps the seeds in their own "
            "row. That is how a lead vanishes: count the seeds on the board too."
        ),
    )


def _last_seed_relay(rules: str, position: str, task: str) -> Lesson:
    return Lesson(
        N_("The relay"),
        rules,
        position,
        task,
        _relay,
        N_(
            "Those seeds were lifted and sown too. Each handful is called a lap, and laps go on "
            "until a last seed finds an empty pit or your store."
        ),
        N_("That last seed fell in an empty pit, so the move ended. Count one pit for each seed."),
    )


def _store_again(rules: str, position: str) -> Lesson:
    return Lesson(
        N_("The extra move"),
        rules,
        position,
        N_("Find the pit whose last seed lands exactly in your store."),
        _extra_move,
        N_("A last seed in your own store earns another move. Good players chain these."),
        N_("The last seed missed your store. Count the places from each pit to the store."),
    )


def _across(rules: str, position: str) -> Lesson:
    return Lesson(
        N_("The capture"),
        rules,
        position,
        N_("Land your last seed in an empty pit of your own that faces North's seeds."),
        _capture,
        N_("You won that seed and all those opposite. Beware: North can do the same to you."),
        N_("Nothing was captured. The last seed must land in your own empty pit, facing seeds."),
    )


COURSES: dict[str, tuple[Lesson, ...]] = {
    "kalah": (
        Lesson(
            N_("Sowing"),
            "kalah",
            "4,4,4,4,4,4/4,4,4,4,4,4 0-0 s",
            N_(
                "South's row and store are yours. A move drops a pit's "
                "seeds one by one, counter-clockwise. Press a pit that reaches your store."
            ),
            lambda move, _: Drop(move.before.store(Side.SOUTH)) in move.steps,
            N_("Seeds in your store are yours for good, and the fuller store wins."),
            N_("Those seeds ran out before your store. Try a pit nearer to it."),
        ),
        _store_again("kalah", "2,1,5,3,4,2/4,4,4,4,4,4 4-3 s"),
        _across("kalah", "4,2,0,3,0,4/2,6,0,7,0,3 6-11 s"),
        _empty_row("kalah"),
    ),
    "walak-pussa": (
        Lesson(
            N_("The relay"),
            "walak-pussa",
            "2,0,0,3,0,0,1/0,0,1,1,1,0,0 24-23 s",
            N_(
                "South's row is yours. A move drops a pit's seeds one by one, "
                "counter-clockwise, and never in a store. Press the pit whose last seed lands "
                "just before a pit that has seeds."
            ),
            _relay,
            N_(
                "The pit after your last seed was lifted and sown too. Each handful is called a "
                "lap, and laps go on until that next pit is empty."
            ),
            N_("The pit after your last seed was empty, so the sowing stopped after one lap."),
        ),
        Lesson(
            N_("Eating"),
            "walak-pussa",
            "1,2,0,9,1,0,1/1,0,1,1,0,1,0 19-19 s",
            N_(
                "When the next pit is empty, you eat the first pit after it that has seeds, "
                "however far on, in either row. Eat the big pit."
            ),
            lambda move, _: any(step.seeds >= 9 for step in move.all(Capture)),
            N_("That is pussa kanawa. Your own row can be eaten too, by either player."),
            N_("The big pit got away. Only empty pits may lie between your last seed and it."),
        ),
        Lesson(
            N_("The pearl necklace"),
            "walak-pussa",
            "1,1,0,5,0,3,0/4,1,1,1,1,1,1 18-18 s",
            N_(
                "If the pit after an eaten one is empty, you eat the next with seeds too. Eat "
                "three pits in one move."
            ),
            lambda move, _: len(move.all(Capture)) >= 3,
            N_(
                "Empty, full, empty, full: a pearl necklace. Try not to leave one for your "
                "opponent."
            ),
            N_(
                "Look for full pits with an empty one before each, and end just before the first "
                "gap."
            ),
        ),
        Lesson(
            N_("Rounds"),
            "walak-pussa:rounds=3",
            "0,0,0,0,0,0,1/0,0,0,0,0,0,0 33-22 s",
            N_("A round ends when the player to move has no move. Sow your last seed."),
            lambda move, after: (
                move.all(NewRound) and after.position.closed and after.position.marked
            ),
            N_(
                "Most seeds wins. In a game of several rounds, what you win is what you play with "
                "next, and only the last round's count decides."
            ),
        ),
    ),
    "oware": (
        Lesson(
            N_("Sowing"),
            "oware",
            "4,4,4,4,4,4/4,4,4,4,4,4 0-0 s",
            N_(
                "South's row is yours. A move drops a pit's seeds one by one, "
                "counter-clockwise. Press a pit that reaches North's row."
            ),
            lambda move, _: move.before.owner(move.all(Drop)[-1].place) is Side.NORTH,
            N_("No seed went into a store. In Oware, seeds are won only by capture."),
            N_("Those seeds stayed in your own row. Try a pit further to the right."),
        ),
        Lesson(
            N_("The capture"),
            "oware",
            "3,0,1,3,4,1/4,1,2,5,0,4 10-10 s",
            N_("Make your last seed bring one of North's pits to exactly 2 or 3."),
            _capture,
            N_("You take that pit, and North's pits just before it while they hold 2 or 3."),
            N_("Nothing was captured. Aim the last seed at a pit of North's that holds 1 or 2."),
        ),
        Lesson(
            N_("Feeding"),
            "oware",
            "1,5,0,2,2,1/0,0,0,0,0,0 18-19 s",
            N_("North has no seeds, so you must give some. Pits that fall short can't be pressed."),
            lambda _, after: after.position.seeds_in_row(Side.NORTH),
            N_("If you can't feed them, the game ends and each keeps their own row."),
        ),
        Lesson(
            N_("Never take all"),
            "oware",
            "1,0,0,0,0,2/1,2,0,0,0,0 21-21 s",
            N_("Try to capture all of North's seeds."),
            lambda move, _: move.all(Spared),
            N_(
                "Such a move may be played, but takes nothing. Win over half the seeds to win the "
                "game."
            ),
            N_("That did not reach North's row. Try the other pit."),
        ),
    ),
    "congkak": (
        _last_seed_relay(
            "congkak",
            "2,0,3,0,0,0,0/0,0,0,0,0,2,5 43-43 s",
            N_(
                "South's row and store are yours. A move drops a pit's "
                "seeds one by one, clockwise. Press a pit whose last seed lands among others."
            ),
        ),
        _store_again("congkak", "1,0,0,0,3,0,2/0,0,2,4,3,0,0 41-42 s"),
        _across("congkak", "1,0,2,0,0,0,3/2,0,9,1,0,0,4 38-38 s"),
        Lesson(
            N_("Passing"),
            "congkak",
            "1,0,0,2,0,0,0/0,0,0,0,0,0,0 48-47 s",
            N_("North has no seeds. Press any pit."),
            lambda move, _: move.all(Pass),
            N_("A player with an empty row is passed over. The game ends when the board is empty."),
        ),
    ),
    "avalanche": (
        _last_seed_relay(
            "avalanche",
            "2,0,3,0,0,0/0,0,0,0,2,5 18-18 s",
            N_(
                "South's row and store are yours. A move drops a pit's "
                "seeds one by one, counter-clockwise. Press a pit whose last seed lands among "
                "others."
            ),
        ),
        _store_again("avalanche", "1,0,1,2,0,3/2,0,0,3,4,0 16-16 s"),
        _empty_row("avalanche"),
    ),
}
