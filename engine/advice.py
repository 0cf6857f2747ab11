"""What a move does that a player can see, for explaining why it is good."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from engine.game import Game
from engine.position import Side
from engine.steps import Capture, Drop, ExtraMove, Move, NewTuzdyk, Toll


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
    # No seed goes to the opponent, in a game where it pays to keep them.
    hoards: bool
    # Seeds won by the mover and by the opponent, over the move and the play that follows.
    race: tuple[int, int]
    # The most that the opponent's next move wins, if some other move would give them more.
    held_to: int | None
    # Seeds in the mover's row afterwards.
    kept: int
    # Whoever empties their row first takes the other's, so the fewer kept the better.
    races_to_empty: bool = False
    # The opponent's pit that becomes the mover's tuzdyk. Its three seeds are in `captured`.
    tuzdyk: str | None = None
    # Seeds that the mover wins by sowing them into their tuzdyk.
    toll: int = 0
    # The opponent could have won a tuzdyk, and now cannot.
    stops_tuzdyk: bool = False
    # The mover's pit that is ready to win a tuzdyk on their next turn, if none was before.
    tuzdyk_threat: str | None = None
    # Another move, which would have let the opponent win a tuzdyk.
    tuzdyk_risk: str | None = None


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
    is_safe = passes and not _claim(replies)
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
        hoards=passes and not game.rules.sweeps_across and _gives_nothing(after),
        # A new round empties the stores.
        race=(won[0], won[1]) if end.round == game.position.round else (0, 0),
        held_to=most if passes and concedes_less else None,
        kept=after.position.seeds_in_row(me),
        races_to_empty=game.rules.sweeps_across,
        tuzdyk=next((move.before.letter(step.pit) for step in move.all(NewTuzdyk)), None),
        toll=sum(step.seeds for step in move.all(Toll) if step.side is me),
        stops_tuzdyk=is_safe and bool(_claim(threats)),
        tuzdyk_threat=None if _claim(had) else _claim(has),
        tuzdyk_risk=next((pit for pit, g in other_replies.items() if is_safe and _claim(g)), None),
    )


def _gives_nothing(after: Game) -> bool:
    move = _last(after)
    board, you = move.before, move.side.other
    # A tuzdyk turns its row's seeds the other way.
    theirs = set(board.row(you)) ^ board.tuzdyks
    # Equal counts alone would not do: a capture can take as many as were sown.
    is_level = after.position.seeds_in_row(you) == board.seeds_in_row(you)
    return is_level and not any(step.place in theirs for step in move.all(Drop))


def _claim(options: dict[str, Game]) -> str | None:
    return next((pit for pit, game in options.items() if _last(game).all(NewTuzdyk)), None)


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
