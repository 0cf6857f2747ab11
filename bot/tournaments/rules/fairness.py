"""Nobody referees their own event to their own gain.

Each function says whether one of an organiser's or a manager's powers could serve the person who
uses it. If it could, it is left to a manager who is not playing.
"""

from collections.abc import Collection
from dataclasses import replace

from bot.context import Refusal
from bot.tournaments.rules.details import TournamentDetails
from bot.tournaments.rules.results import PairingDetails
from storage.games import Result, StoredGame


def check(could_gain: bool) -> None:
    if could_gain:
        raise Refusal(
            "You have played or are playing in this tournament, and that could work in your "
            "favour. Ask a server manager who is not playing."
        )


def gains_by_removal(event: TournamentDetails, referee: int, player: int) -> bool:
    """Someone who plays may remove only a no-show who is neither their opponent nor their rival."""
    if not _plays(event, referee):
        return False
    theirs = [each for each in event.pairings if player in each.players and not each.is_bye]
    missed = [each for each in theirs if each.is_settled and each.was_missed_by(player)]
    # A league annuls the results of a player who goes early, and a Swiss keeps them.
    may_annul = event.tournament.format == "league"
    touches_own = any(
        not each.is_settled or (may_annul and each not in missed)
        for each in theirs
        if referee in each.players
    )
    after = replace(event, entrants={**event.entrants, player: "removed"})
    overtakes = bool(_rivals(event, referee) - _rivals(after, referee))
    return player == referee or not missed or touches_own or overtakes


def gains_by_bar(event: TournamentDetails, referee: int, player: int, *, void: bool) -> bool:
    """A bar is a removal while the event runs. Afterwards it can only move the title."""
    if not event.tournament.is_over:
        return gains_by_removal(event, referee, player)
    lost = [
        _ruled(each, "north" if each.players[0] == player else "south")
        for each in event.pairings
        if void and each.games and player in each.players and referee not in each.players
    ]
    after = replace(_with(event, lost), barred={*event.barred, player})
    return _gains_title(event, after, referee)


def gains_by_result(
    event: TournamentDetails, referee: int, what: PairingDetails, result: Result | None
) -> bool:
    """Judge setting the result of other people's pairing, or with None taking it back."""
    if result and event.tournament.is_over:
        return _gains_title(event, _with(event, [_ruled(what, result)]), referee)
    return _is_in_the_running(event, referee)


def gains_by_void(event: TournamentDetails, referee: int, game: StoredGame) -> bool:
    """Judge voiding other people's game."""
    if not event.tournament.is_over:
        return _is_in_the_running(event, referee)
    voided = [
        replace(each, games=[replace(g, voided=g.voided or g.id == game.id) for g in each.games])
        for each in event.pairings
    ]
    return _gains_title(event, _with(event, voided), referee)


def gains_by_extension(event: TournamentDetails, referee: int) -> bool:
    """More time would take a forfeit from an opponent who has come to play."""
    own = event.pairing_of(referee)
    return bool(own and own.is_waiting and own.showed_up(own.opponent_of(referee)))


def gains_by_cancelling(event: TournamentDetails, referee: int) -> bool:
    """Once there is play to lose, cancelling would keep the title from whoever is winning."""
    return _plays(event, referee) and any(game.both_moved for game in event.games)


def gains_by_joining(event: TournamentDetails, referee: int) -> bool:
    """Someone who may have thinned the field or set its results does not then enter it."""
    was_refereed = "removed" in event.entrants.values() or any(
        each.pairing.reason == "decided" for each in event.pairings
    )
    return bool(event.tournament.round) and was_refereed and not _plays(event, referee)


def _plays(event: TournamentDetails, user_id: int) -> bool:
    """Leaving does not end it, since a leaver keeps their results and may come back."""
    was_paired = any(user_id in each.players for each in event.pairings)
    return was_paired or (bool(event.tournament.round) and user_id in event.active)


def _is_in_the_running(event: TournamentDetails, user_id: int) -> bool:
    return _plays(event, user_id) and not event.is_knocked_out(user_id)


def _rivals(event: TournamentDetails, user_id: int) -> set[int]:
    """Return those who have scored and are not behind this player."""
    ranked = [each for each in event.standings if each.rank]
    own = next((each.rank for each in ranked if each.user_id == user_id), len(ranked))
    return {each.user_id for each in ranked if each.points and each.rank <= own} - {user_id}


def _gains_title(before: TournamentDetails, after: TournamentDetails, user_id: int) -> bool:
    """Sharing it with fewer people is a gain too."""
    old, new = ({each.user_id for each in event.winners} for event in (before, after))
    return user_id in new and (user_id not in old or len(new) < len(old))


def _ruled(what: PairingDetails, result: Result) -> PairingDetails:
    return replace(what, pairing=replace(what.pairing, ruling=result, reason="decided"))


def _with(event: TournamentDetails, changed: Collection[PairingDetails]) -> TournamentDetails:
    by_id = {each.pairing.id: each for each in changed}
    return replace(event, pairings=[by_id.get(each.pairing.id, each) for each in event.pairings])
