"""What a move does that a player can see, for explaining why it is good."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from engine.game import Game
from engine.position import Side
from engine.steps import Capture, Drop, ExtraMove, Move


class Take(NamedTuple):
    """A capture, and the pit whose move makes or allows it."""

    seeds: int
    pit: str


@dataclass(frozen=True, slots=True)
class Merits:
    extra_move: bool
    captured: int
    # Seeds sown into the mover's store.
    banked: int
    # The opponent's largest capture, if the move makes it smaller or impossible.
    stopped: int
    forced: bool
    wins: bool
    # The opponent's pit that would have earned an extra move, if none does now.
    spoiled: str | None
    # A larger capture, or an extra move, that the mover has ready for their next turn.
    threat: Take | None
    prepared: str | None
    # A larger capture that another move would have allowed the opponent.
    avoided: Take | None
    # The mover's first capture in the play that follows.
    later: Take | None
    # The opponent is left one move at most.
    cramps: bool
    # No seed crosses to the opponent's row.
    hoards: bool
    # Seeds won by the mover and by the opponent, over the move and the play that follows.
    race: tuple[int, int]
    # The most that the opponent's next move wins, if some other move would give them more.
    held_to: int | None
    # Seeds in the mover's row afterwards.
    kept: int


def merits(game: Game, letter: str, follows: str = "", instead_of: str = "") -> Merits:
    """`follows` is the best play after it. It is compared with `instead_of`, or with every move."""
    after = game.play(letter)
    move = _last(after)
    me, you = move.side, move.side.other
    passes = after.turn is you
    others = {pit: game.play(pit) for pit in instead_of or game.legal_moves() if pit != move.letter}
    other_replies = {pit: _options(g, you) for pit, g in others.items() if g.turn is you}
    threats, replies = _options(game, you), _options(after, you)
    had, has = _options(game, me), _options(after, me)

    danger, left = _largest(threats).seeds, _largest(replies).seeds
    risks = [Take(_largest(each).seeds, pit) for pit, each in other_replies.items()]
    risk, threat = max(risks, default=Take(0, "")), _largest(has)
    most = _most_won(after, replies)
    concedes_less = any(_most_won(others[pit], each) > most for pit, each in other_replies.items())
    line = _played(after, follows)
    takes = (Take(_captured(g), g.moves[-1]) for g in line if _last(g).side is me)
    end = [after, *line][-1].position
    won = [end.stores[side] - game.position.stores[side] for side in (me, you)]

    return Merits(
        extra_move=bool(move.all(ExtraMove)),
        captured=_captured(after),
        banked=move.steps.count(Drop(move.before.store(me))),
        stopped=danger if passes and left < danger else 0,
        forced=len(game.legal_moves()) == 1,
        wins=after.outcome is not None and after.outcome.winner is me,
        spoiled=_extra(threats) if passes and not _extra(replies) else None,
        threat=threat if threat.seeds > _largest(had).seeds else None,
        prepared=_extra({pit: g for pit, g in has.items() if not _is_extra(had.get(pit))}),
        avoided=risk if passes and risk.seeds > left else None,
        later=next((take for take in takes if take.seeds), None),
        cramps=passes and len(replies) == 1,
        hoards=passes and after.position.seeds_in_row(you) == game.position.seeds_in_row(you),
        # A new round empties the stores.
        race=(won[0], won[1]) if end.round == game.position.round else (0, 0),
        held_to=most if passes and concedes_less else None,
        kept=after.position.seeds_in_row(me),
    )


def _options(game: Game, side: Side) -> dict[str, Game]:
    """What each of a side's moves would lead to, if it were their turn."""
    if game.is_over:
        return {}
    theirs = replace(game, position=replace(game.position, turn=side))
    return {letter: theirs.play(letter) for letter in theirs.legal_moves()}


def _played(game: Game, letters: str) -> list[Game]:
    stages = [game]
    for letter in letters:
        stages.append(stages[-1].play(letter))
    return stages[1:]


def _last(game: Game) -> Move:
    assert game.last_move
    return game.last_move


def _captured(game: Game) -> int:
    return sum(step.seeds for step in _last(game).all(Capture))


def _largest(options: dict[str, Game]) -> Take:
    return max((Take(_captured(g), pit) for pit, g in options.items()), default=Take(0, ""))


def _most_won(game: Game, options: dict[str, Game]) -> int:
    sides = ((_last(each).side, each) for each in options.values())
    return max([0, *(g.position.stores[side] - game.position.stores[side] for side, g in sides)])


def _is_extra(game: Game | None) -> bool:
    return game is not None and bool(_last(game).all(ExtraMove))


def _extra(options: dict[str, Game]) -> str | None:
    return next((pit for pit, game in options.items() if _is_extra(game)), None)
