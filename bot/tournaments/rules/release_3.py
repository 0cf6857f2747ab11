"""The standings of tournaments that finished under release 3 or earlier.

Their order and titles were announced, so they keep the rules of their day, also when a void, a bar
or a new result corrects them. Unplayed games count like any other.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from bot.tournaments.rules import ranking
from bot.tournaments.rules.formats import field as sums
from bot.tournaments.rules.formats import knockout
from bot.tournaments.rules.formats.field import Field, Meeting, Scores
from bot.tournaments.rules.ranking import Standing
from bot.tournaments.rules.results import PairingDetails
from storage.tournaments import Format


def standings(
    form: Format, pairings: Sequence[PairingDetails], ranked: list[int], others: list[int]
) -> list[Standing]:
    field = Field([*ranked, *others], [_meeting(each) for each in pairings], 0, 0)
    scores, came = _scores(form, field), _came(pairings)
    in_front = [p for p in field.players if form == "knockout" or p in came or not scores[p][0]]
    return ranking.standings(ranked, others, scores, in_front)


def winners(pairings: Sequence[PairingDetails], table: Sequence[Standing]) -> list[Standing]:
    """Give the title to all who are first and have scored, unless nobody came at all."""
    return [each for each in table if each.rank == 1 and each.points] if _came(pairings) else []


def _came(pairings: Sequence[PairingDetails]) -> set[int]:
    return {player for each in pairings for player in each.players if each.showed_up(player)}


def _meeting(what: PairingDetails) -> Meeting:
    """Send the higher seed through from a knockout's match that ended level, however it did."""
    south, north = what.points
    is_decided = what.is_bye or what.pairing.ruling or what.match.is_over or south != north
    return replace(what.meeting, winner=what.players[north > south] if is_decided else None)


def _scores(form: Format, field: Field) -> Scores:
    if form == "knockout":
        return knockout.scores(field)
    totals = sums.points(field.games, field.byes if form == "swiss" else ())
    beaten = sums.sonneborn_berger(field.games, totals)
    if form == "league":
        return {player: (totals[player], beaten[player]) for player in field.players}
    faced = defaultdict[int, float](float)
    for player, opponent, _scored, _game in sums.from_both_sides(field.games):
        faced[player] += totals[opponent]
    return {player: (totals[player], faced[player], beaten[player]) for player in field.players}
