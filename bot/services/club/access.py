"""What a server lets someone do."""

from bot.services.context import Person, Visitor
from bot.services.errors import Reason, Refusal
from storage import bars, servers
from storage.transaction import Tx


async def check_not_barred(tx: Tx, who: Visitor, opponent: Person | None = None) -> None:
    if await bars.get(tx, who.guild_id, who.id):
        raise Refusal(Reason.BARRED)
    if opponent and await bars.get(tx, who.guild_id, opponent.id):
        raise Refusal(Reason.OPPONENT_BARRED)


async def check_may_organise(tx: Tx, who: Visitor) -> None:
    await check_not_barred(tx, who)
    role_id = (await servers.get(tx, who.guild_id)).organiser_role_id
    if not (role_id is None or who.is_manager or role_id in who.role_ids):
        raise Refusal(Reason.ORGANISERS_ONLY, organisers=role_id)
