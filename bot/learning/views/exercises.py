"""What a lesson is, and the lessons and goals that several games share."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.i18n import N_
from engine import Game, Move, Side
from engine.steps import Capture, ExtraMove, Sweep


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


def captures(move: Move, after: Game) -> object:
    return move.all(Capture)


def relays(move: Move, after: Game) -> object:
    return move.laps > 1


def _lost_in_the_sweep(move: Move, after: Game) -> object:
    led = move.before.stores[Side.SOUTH] > move.before.stores[Side.NORTH]
    return led and move.all(Sweep) and after.outcome and after.outcome.winner is Side.NORTH


def empty_row(rules: str) -> Lesson:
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


def last_seed_relay(rules: str, position: str, task: str) -> Lesson:
    return Lesson(
        # Translators: A lesson's title: sowing that goes on from where the last seed fell.
        N_("The relay"),
        rules,
        position,
        task,
        relays,
        N_(
            "Those seeds were lifted and sown too. Each handful is called a lap, and laps go on "
            "until a last seed finds an empty pit or your store."
        ),
        N_("That last seed fell in an empty pit, so the move ended. Count one pit for each seed."),
    )


def store_again(rules: str, position: str) -> Lesson:
    return Lesson(
        N_("The extra move"),
        rules,
        position,
        N_("Find the pit whose last seed lands exactly in your store."),
        _extra_move,
        N_("A last seed in your own store earns another move. Good players chain these."),
        N_("The last seed missed your store. Count the places from each pit to the store."),
    )


def across(rules: str, position: str) -> Lesson:
    return Lesson(
        N_("The capture"),
        rules,
        position,
        N_("Land your last seed in an empty pit of your own that faces North's seeds."),
        captures,
        N_("You won that seed and all those opposite. Beware: North can do the same to you."),
        N_("Nothing was captured. The last seed must land in your own empty pit, facing seeds."),
    )


def one_stays(rules: str, position: str) -> Lesson:
    return Lesson(
        N_("Sowing"),
        rules,
        position,
        N_(
            "South's row is yours. A move leaves one seed behind and drops the rest one by one, "
            "counter-clockwise. Press a pit that reaches North's row."
        ),
        lambda move, _: move.before.owner(move.landing) is Side.NORTH,
        N_("One seed stayed behind. Only a lone seed leaves its pit empty: it steps to the next."),
        N_("Those seeds stayed in your own row. Try a pit further to the right."),
    )


def even(rules: str, position: str) -> Lesson:
    return Lesson(
        N_("Odd and even"),
        rules,
        position,
        N_("Make your last seed bring one of North's pits to an even number."),
        captures,
        N_("You win all the seeds in that pit. Your own odd pits are in the same danger."),
        N_("Nothing was captured. Aim the last seed at a pit of North's that holds an odd number."),
    )


def no_move(rules: str, position: str) -> Lesson:
    return Lesson(
        N_("No move left"),
        rules,
        position,
        N_("You are behind, but North has no seeds. Move without giving them any."),
        lambda _, after: after.outcome and after.outcome.winner is Side.SOUTH,
        N_(
            "That is atsyrau: North cannot move, so you keep your whole row. Late in a game, "
            "save your spare moves."
        ),
        N_("That gave North a seed to move. Sow a pit whose seeds stay in your row."),
    )
