"""A challenge with all that is needed to show it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from engine import parse_rules
from storage import challenges, people, postings, ratings
from storage.challenges import Challenge
from storage.postings import Posting
from storage.ratings import Rating
from storage.servers import NO_SERVER
from storage.transaction import Tx


@dataclass(frozen=True, slots=True)
class Invitation:
    challenge: Challenge
    posting: Posting
    names: Mapping[int, str]
    # Its maker's, if it is open to anyone in a server.
    rating: Rating | None = None


async def load(tx: Tx, challenge_id: int) -> Invitation | None:
    challenge = await challenges.get(tx, challenge_id)
    return await of(tx, challenge) if challenge else None


async def of(tx: Tx, challenge: Challenge) -> Invitation:
    posting = await postings.of(tx, challenge.subject)
    invited = challenge.opponent_id
    if invited and (language := await people.language_for(tx, challenge.guild_id, invited)):
        posting = replace(posting, language=language)
    names = await people.names(tx, challenge.guild_id, (challenge.challenger_id, invited))
    if invited or challenge.guild_id == NO_SERVER:
        return Invitation(challenge, posting, names)
    pool = challenge.guild_id, parse_rules(challenge.rules).name
    return Invitation(
        challenge, posting, names, await ratings.get(tx, *pool, challenge.challenger_id)
    )
