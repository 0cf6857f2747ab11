"""The rules of each game in short sentences, for its rules card and for Why?."""

from bot.chat import text
from bot.i18n import N_, _
from engine import Rules, captures, endings, restrictions, sowing

ORIGINS = {
    "kalah": N_("From America, with African roots."),
    "walak-pussa": N_("“Empty hole”, from Sri Lanka."),
    "oware": N_("From West Africa."),
    "congkak": N_("From Malaysia."),
    "avalanche": N_("Kalah with relays and no captures."),
}

EXTRA_MOVE = N_("Last seed in your store: move again.")
NEVER_ALL = N_("A move that would take all their seeds takes none.")
ROUNDS = N_("Winnings fill your pits for the next round. Only the last count decides.")

# Keyed by the engine's own parts, so that a game's options choose the sentences too.
RELAYS: dict[object, str] = {
    sowing.multiple_laps: N_("Last seed in a pit that had seeds: lift them all and sow on."),
    sowing.pussa_kanawa: N_("If the pit after your last seed has seeds, lift them and sow on."),
}
CAPTURES: dict[object, str] = {
    captures.opposite: N_(
        "Last seed in an empty pit of yours, with seeds opposite: win it and those seeds."
    ),
    captures.opposite_always: N_(
        "Last seed in an empty pit of yours: win it, and any seeds opposite."
    ),
    captures.twos_and_threes: N_(
        "Last seed makes 2 or 3 in their row: win those, and their 2s and 3s just before."
    ),
    captures.beyond_any_gap: N_(
        "If it is empty, eat the next pit with seeds. Another gap? Eat again: a pearl necklace."
    ),
    captures.beyond_the_gap: N_(
        "If it is empty, eat the pit just beyond. Another gap? Eat again: a pearl necklace."
    ),
}
ENDINGS: dict[object, str] = {
    endings.either_row_empty: N_(
        "When a row is empty, each keeps their own row. The fuller store wins."
    ),
    endings.board_empty: N_(
        "An empty row is passed over. When the board is empty, the fuller store wins."
    ),
    endings.majority_or_stuck: N_(
        "25 seeds win. With no move, or a repeated position, each keeps their own row."
    ),
    endings.mover_stuck: N_(
        "No move, or a repeated position: each keeps their row. Most seeds wins."
    ),
}
_RESTRICTIONS: dict[object, str] = {
    restrictions.must_feed: N_("If their row is empty, you must sow into it."),
    restrictions.singles_last: N_(
        "Single seeds wait for larger pits. One in your last pit waits for all."
    ),
}


def how_to_sow(rules: Rules) -> str:
    way = _("clockwise") if rules.clockwise else _("counter-clockwise")
    if rules.sows_store:
        return _("Sow a pit of yours seed by seed, {way}, your store included.", way=way)
    return text.sentences(
        _("Sow a pit of yours seed by seed, {way}, past the stores.", way=way),
        _("Skip the pit you lifted.") if rules.sowing is sowing.single_lap_past_origin else None,
    )


def points(rules: Rules) -> list[str]:
    """All the rules, in the order that a move meets them."""
    marked = (
        RELAYS.get(rules.sowing),
        EXTRA_MOVE if rules.sows_store else None,
        CAPTURES.get(rules.capture),
        NEVER_ALL if rules.capture is captures.twos_and_threes else None,
        _RESTRICTIONS.get(rules.restriction),
        ENDINGS[rules.ending],
        ROUNDS if rules.rounds > 1 else None,
    )
    return [how_to_sow(rules), *(_(point) for point in marked if point)]
