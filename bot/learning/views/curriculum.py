"""The lessons of /learn. The engine plays each press, and `goal` says whether it did the thing."""

from bot.i18n import N_
from bot.learning.views import exercises
from bot.learning.views.exercises import Lesson
from engine import Side
from engine.steps import Capture, Drop, NewRound, NewTuzdyk, Pass, Spared, Toll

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
        exercises.store_again("kalah", "2,1,5,3,4,2/4,4,4,4,4,4 4-3 s"),
        exercises.across("kalah", "4,2,0,3,0,4/2,6,0,7,0,3 6-11 s"),
        exercises.empty_row("kalah"),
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
            exercises.relays,
            N_(
                "The pit after your last seed was lifted and sown too. Each handful is called a "
                "lap, and laps go on until that next pit is empty."
            ),
            N_("The pit after your last seed was empty, so the sowing stopped after one lap."),
        ),
        Lesson(
            # Translators: A lesson's title: Walak-pussa's word for capturing.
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
            # Translators: A lesson's title: the rounds of one game, not of a tournament.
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
            exercises.captures,
            N_("You take that pit, and North's pits just before it while they hold 2 or 3."),
            N_("Nothing was captured. Aim the last seed at a pit of North's that holds 1 or 2."),
        ),
        Lesson(
            # Translators: A lesson's title: giving seeds to an opponent who has none.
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
        exercises.last_seed_relay(
            "congkak",
            "2,0,3,0,0,0,0/0,0,0,0,0,2,5 43-43 s",
            N_(
                "South's row and store are yours. A move drops a pit's "
                "seeds one by one, clockwise. Press a pit whose last seed lands among others."
            ),
        ),
        exercises.store_again("congkak", "1,0,0,0,3,0,2/0,0,2,4,3,0,0 41-42 s"),
        exercises.across("congkak", "1,0,2,0,0,0,3/2,0,9,1,0,0,4 38-38 s"),
        Lesson(
            # Translators: A lesson's title: missing a turn.
            N_("Passing"),
            "congkak",
            "1,0,0,2,0,0,0/0,0,0,0,0,0,0 48-47 s",
            N_("North has no seeds. Press any pit."),
            lambda move, _: move.all(Pass),
            N_("A player with an empty row is passed over. The game ends when the board is empty."),
        ),
    ),
    "avalanche": (
        exercises.last_seed_relay(
            "avalanche",
            "2,0,3,0,0,0/0,0,0,0,2,5 18-18 s",
            N_(
                "South's row and store are yours. A move drops a pit's "
                "seeds one by one, counter-clockwise. Press a pit whose last seed lands among "
                "others."
            ),
        ),
        exercises.store_again("avalanche", "1,0,1,2,0,3/2,0,0,3,4,0 16-16 s"),
        exercises.empty_row("avalanche"),
    ),
    "togyzkumalak": (
        exercises.one_stays("togyzkumalak", "3,1,4,2,5,1,4,3,2/4,6,4,8,4,6,10,4,6 43-42 s"),
        exercises.even("togyzkumalak", "2,5,1,3,8,2,4,4,5/4,6,11,8,4,1,6,3,2 42-41 s"),
        Lesson(
            N_("The tuzdyk"),
            "togyzkumalak",
            "2,5,1,3,1,2,4,4,5/4,6,8,2,4,1,6,3,7 47-47 s",
            N_("Make your last seed bring one of North's pits to exactly 3."),
            lambda move, _: move.all(NewTuzdyk),
            N_(
                "That pit is your tuzdyk for the rest of the game. You get only one. It cannot be "
                "the row's last pit, or have the same number as your opponent's tuzdyk."
            ),
            N_("That made no 3. Aim the last seed at the pit of North's that holds 2."),
        ),
        Lesson(
            N_("A tuzdyk pays"),
            "togyzkumalak",
            "2,3,1,3,1,2,4,4,6/4,6,8,t,4,1,6,3,7 50-47 s",
            N_("North's #4 is your tuzdyk. Sow a seed into it."),
            lambda move, _: move.all(Toll),
            N_("Every seed that falls there is yours, even when North sows it."),
            N_("Those seeds ran out before your tuzdyk. Remember that one stays behind."),
        ),
        exercises.no_move("togyzkumalak", "0,0,0,2,0,0,0,3,4/0,0,0,0,0,0,0,0,0 75-78 s"),
    ),
    "bestemshe": (
        exercises.one_stays("bestemshe", "2,1,3,1,4/4,4,6,4,2 10-9 s"),
        exercises.even("bestemshe", "3,1,5,3,4/4,7,2,1,2 9-9 s"),
        exercises.no_move("bestemshe", "0,2,0,0,3/0,0,0,0,0 22-23 s"),
    ),
    "mangala": (
        Lesson(
            N_("Sowing"),
            "mangala",
            "4,4,4,4,4,4/4,4,4,4,4,4 0-0 s",
            N_(
                "South's row and store are yours. A move leaves one seed behind and drops the "
                "rest one by one, counter-clockwise. Press a pit that reaches your store."
            ),
            lambda move, _: Drop(move.before.store(Side.SOUTH)) in move.steps,
            N_(
                "One seed stayed behind. Only a lone seed leaves its pit empty: it steps to the "
                "next."
            ),
            N_("Those seeds ran out before your store. Try a pit nearer to it."),
        ),
        exercises.store_again("mangala", "2,1,3,4,4,3/4,4,4,4,4,4 4-3 s"),
        exercises.even("mangala", "2,1,2,3,5,3/4,5,2,4,3,2 6-6 s"),
        exercises.across("mangala", "3,2,0,3,1,4/2,6,0,7,0,3 6-11 s"),
        Lesson(
            N_("An empty row"),
            "mangala",
            "0,0,0,0,0,1/1,0,0,8,0,4 14-20 s",
            N_("You are behind, and have one seed left. Sow it and watch North's row."),
            lambda _, after: after.outcome and after.outcome.winner is Side.SOUTH,
            N_("The game ends when a row is empty, and that row's owner takes the other row too."),
        ),
    ),
}
