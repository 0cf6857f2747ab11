"""The rules of each game in short sentences, for its rules card and for Why?."""

from bot.chat import text
from bot.i18n import N_, _, ngettext
from engine import Rules, captures, endings, restrictions, sowing
from engine.steps import CaptureRule

ORIGINS = {
    "kalah": N_("From America, with African roots."),
    "walak-pussa": N_("“Empty hole”, from Sri Lanka."),
    "oware": N_("From West Africa."),
    "congkak": N_("From Malaysia."),
    # Translators: In a relay, the sowing goes on from the pit where it ended.
    "avalanche": N_("Kalah with relays and no captures."),
    "togyzkumalak": N_("From Kazakhstan and Kyrgyzstan."),
    "bestemshe": N_("The children's form of Togyzkumalak."),
    "mangala": N_("From Turkey."),
}

EXTRA_MOVE = N_("Last seed in your store: move again.")
# Translators: In all the rules, "their" means the opponent's.
NEVER_ALL = N_("A move that would take all their seeds takes none.")
TUZDYK = N_("Last seed makes 3 in their row: win those, and the pit becomes your tuzdyk.")
TUZDYK_LIMITS = N_("One tuzdyk each: never a row's last pit, nor the same number as theirs.")
TOLL = N_("Every seed that falls in a tuzdyk goes to its owner.")
ROUNDS = N_("Winnings fill your pits for the next round. Only the last count decides.")
_EVEN = N_("Last seed makes an even number in their row: win that pit's seeds.")
_OPPOSITE = N_("Last seed in an empty pit of yours, with seeds opposite: win it and those seeds.")
_SWEEP_ACROSS = N_("When a row is empty, its owner takes the other row. The fuller store wins.")

# Keyed by the engine's own parts, so that a game's options choose the sentences too.
RELAYS: dict[object, str] = {
    sowing.multiple_laps: N_("Last seed in a pit that had seeds: lift them all and sow on."),
    sowing.pussa_kanawa: N_("If the pit after your last seed has seeds, lift them and sow on."),
}
_SOWINGS: dict[object, str] = {
    sowing.single_lap_past_origin: N_("Skip the pit you lifted."),
    sowing.single_lap_leaving_one: N_("One seed stays behind, but a lone seed steps on."),
}
CAPTURES: dict[object, str] = {
    captures.opposite: _OPPOSITE,
    captures.even: _EVEN,
    captures.even_or_tuzdyk: _EVEN,
    captures.even_or_opposite: _EVEN,
    captures.opposite_always: N_(
        "Last seed in an empty pit of yours: win it, and any seeds opposite."
    ),
    captures.twos_and_threes: N_(
        "Last seed makes 2 or 3 in their row: win those, and their 2s and 3s just before."
    ),
    # Translators: "It" is the pit after your last seed. To eat is to capture.
    captures.beyond_any_gap: N_(
        "If it is empty, eat the next pit with seeds. Another gap? Eat again: a pearl necklace."
    ),
    captures.beyond_the_gap: N_(
        "If it is empty, eat the pit just beyond. Another gap? Eat again: a pearl necklace."
    ),
}
# For the games that capture in two ways.
_SECOND_CAPTURES: dict[object, str] = {
    captures.even_or_tuzdyk: TUZDYK,
    captures.even_or_opposite: _OPPOSITE,
}
_ENDINGS: dict[object, str] = {
    endings.either_row_empty: N_(
        "When a row is empty, each keeps their own row. The fuller store wins."
    ),
    endings.board_empty: N_(
        "An empty row is passed over. When the board is empty, the fuller store wins."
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
    if rules.clockwise and rules.sows_store:
        said = _("Sow a pit of yours seed by seed, clockwise, your store included.")
    elif rules.clockwise:
        # Translators: "Past the stores" means that no seed falls in them.
        said = _("Sow a pit of yours seed by seed, clockwise, past the stores.")
    elif rules.sows_store:
        said = _("Sow a pit of yours seed by seed, counter-clockwise, your store included.")
    else:
        said = _("Sow a pit of yours seed by seed, counter-clockwise, past the stores.")
    origin = _SOWINGS.get(rules.sowing)
    return text.sentences(said, origin and _(origin))


def how_to_capture(rules: Rules, used: CaptureRule | None = None) -> list[str]:
    """Of two ways, only the one that was `used`, if one was."""
    ways = [_(way[rules.capture]) for way in (CAPTURES, _SECOND_CAPTURES) if rules.capture in way]
    if used and ways[1:]:
        return ways[:1] if used is CaptureRule.EVEN else ways[1:]
    return ways


def how_it_ends(rules: Rules) -> str:
    if rules.sweeps_across:
        return _(_SWEEP_ACROSS)
    if rules.ending is endings.majority_or_stuck:
        return ngettext(
            "{n} seed wins. With no move, or a repeated position, each keeps their own row.",
            "{n} seeds win. With no move, or a repeated position, each keeps their own row.",
            rules.pits * rules.seeds + 1,
        )
    return _(_ENDINGS[rules.ending])


def points(rules: Rules) -> list[str]:
    """All the rules, in the order that a move meets them."""
    laps = (RELAYS.get(rules.sowing), EXTRA_MOVE if rules.sows_store else None)
    limits = (
        *((TOLL, TUZDYK_LIMITS) if rules.has_tuzdyks else ()),
        NEVER_ALL if rules.capture is captures.twos_and_threes else None,
        _RESTRICTIONS.get(rules.restriction),
    )
    return [
        how_to_sow(rules),
        *(_(point) for point in laps if point),
        *how_to_capture(rules),
        *(_(point) for point in limits if point),
        how_it_ends(rules),
        *([_(ROUNDS)] if rules.rounds > 1 else []),
    ]
