"""A record's result, held against its moves."""

import re

from engine.game import Game
from engine.position import Side
from engine.records.tokens import HALF, Token
from engine.remarks import Cause, Remark
from engine.text import normalised

UNFINISHED = "*"
RESULTS = {Side.SOUTH: "1-0", Side.NORTH: "0-1", None: "1/2-1/2"}


def agreed_result(game: Game, claims: list[Token], notes: list[Remark]) -> str | None:
    """Return the result that the record claims, if any, once it is checked against the moves."""
    said = {result: claim for claim in claims if (result := _meaning(claim, game))}
    if game.outcome:
        played = RESULTS[game.outcome.winner]
        went_on = any(note.cause is Cause.PAST_THE_END for note in notes)
        if other := next((claim for result, claim in said.items() if result != played), None):
            if not went_on:
                raise other.refusal(Cause.WRONG_RESULT, result=played)
            notes.append(other.remark(Cause.OTHER_RESULT, result=played))
    if len(said) > 1:
        raise claims[1].refusal(Cause.TWO_RESULTS, other=next(iter(said)))
    if said and game.outcome:
        return RESULTS[game.outcome.winner]
    return next(iter(said), None)


def _meaning(claim: Token, game: Game) -> str | None:
    text = re.sub("[‐‒–—−ー:]", "-", normalised(claim.value).replace("⁄", "/").replace(" ", ""))
    if text in ("", "?", UNFINISHED):
        return None
    if re.fullmatch(f"{HALF}-{HALF}", text):
        return RESULTS[None]
    if text in RESULTS.values():
        return text
    if score := re.fullmatch(r"(\d{1,3})-(\d{1,3})", text):
        south, north, total = int(score[1]), int(score[2]), sum(game.position.places)
        # Some programs stop at a majority, and leave the other seeds uncounted.
        if south + north <= total <= 2 * max(south, north):
            return RESULTS[None if south == north else Side(north > south)]
    raise claim.refusal(Cause.BAD_RESULT)
