"""Rules and positions as arrays of numbers, for compiled code to read."""

from functools import lru_cache

import numpy as np

from engine import captures, endings, restrictions, sowing
from engine.hand import Hand
from engine.position import Position, Side
from engine.rules import Rules
from engine.search.compiled.jit import Words

MOST_PITS = 9

# A board is its pits, and then these. CLOSED, MARKED and TUZDYKS have a bit for each pit.
STORES = 2 * MOST_PITS
TURN, ROUND, CLOSED, MARKED, TUZDYKS = range(STORES + 2, STORES + 7)
# KEY hashes the position. SEEN counts the earlier ones that could return, and PAST hashes those.
KEY, SEEN, PAST = range(TUZDYKS + 1, TUZDYKS + 4)
BOARD_SIZE = PAST + 1
OVER = 2

# Rules are these, and then for each side the place that is sown after each place.
WIDTH, FULL, ROUNDS, SOWS_STORE, SWEEPS_ACROSS = range(5)
SOWING, CAPTURE, ENDING, RESTRICTION, ROUTE = range(5, 10)
PLACES = STORES + 2

SINGLE_LAP, PAST_ORIGIN, LEAVING_ONE, MULTIPLE_LAPS, PUSSA_KANAWA = range(5)
NOTHING, OPPOSITE, OPPOSITE_ALWAYS, TWOS_AND_THREES, BEYOND_THE_GAP, BEYOND_ANY_GAP = range(6)
EVEN, EVEN_OR_TUZDYK, EVEN_OR_OPPOSITE = range(6, 9)
EITHER_ROW_EMPTY, BOARD_EMPTY, MOVER_STUCK, MAJORITY_OR_STUCK = range(4)
UNRESTRICTED, MUST_FEED, SINGLES_LAST = range(3)

_CODES: dict[object, int] = {
    sowing.single_lap: SINGLE_LAP,
    sowing.single_lap_past_origin: PAST_ORIGIN,
    sowing.single_lap_leaving_one: LEAVING_ONE,
    sowing.multiple_laps: MULTIPLE_LAPS,
    sowing.pussa_kanawa: PUSSA_KANAWA,
    captures.nothing: NOTHING,
    captures.opposite: OPPOSITE,
    captures.opposite_always: OPPOSITE_ALWAYS,
    captures.twos_and_threes: TWOS_AND_THREES,
    captures.even: EVEN,
    captures.even_or_tuzdyk: EVEN_OR_TUZDYK,
    captures.even_or_opposite: EVEN_OR_OPPOSITE,
    captures.beyond_the_gap: BEYOND_THE_GAP,
    captures.beyond_any_gap: BEYOND_ANY_GAP,
    endings.either_row_empty: EITHER_ROW_EMPTY,
    endings.board_empty: BOARD_EMPTY,
    endings.mover_stuck: MOVER_STUCK,
    endings.majority_or_stuck: MAJORITY_OR_STUCK,
    restrictions.none: UNRESTRICTED,
    restrictions.must_feed: MUST_FEED,
    restrictions.singles_last: SINGLES_LAST,
}


@lru_cache(maxsize=128)
def encode_rules(rules: Rules) -> Words | None:
    """None if the rules hold a part that has no compiled twin."""
    parts = rules.sowing, rules.capture, rules.ending, rules.restriction
    if rules.pits > MOST_PITS or not all(part in _CODES for part in parts):
        return None
    code = np.zeros(ROUTE + 2 * PLACES, np.int64)
    code[:SOWING] = rules.pits, rules.seeds, rules.rounds, rules.sows_store, rules.sweeps_across
    code[SOWING:ROUTE] = [_CODES[part] for part in parts]
    slots = [*range(2 * rules.pits), STORES, STORES + 1]
    for side in Side:
        for place, after in Hand(rules.start, side, sows_store=rules.sows_store).after.items():
            code[ROUTE + side * PLACES + slots[place]] = slots[after]
    return code


def encode_position(position: Position) -> Words:
    board = np.zeros(BOARD_SIZE, np.int64)
    board[: len(position.pits)] = position.pits
    board[STORES:KEY] = (
        *position.stores,
        OVER if position.turn is None else position.turn,
        position.round,
        sum(1 << pit for pit in position.closed),
        sum(1 << pit for pit in position.marked),
        sum(1 << pit for pit in position.tuzdyks),
    )
    return board
