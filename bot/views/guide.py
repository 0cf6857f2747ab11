"""/rules and /help: one screen each."""

from bot.i18n import N_, _
from bot.views import position, text, variants
from bot.views.actions import Action
from bot.views.message import Card, Style, button
from engine import new_game
from storage.people import BoardStyle

_SOW_WITH_STORE = N_(
    "Lift all the seeds in a pit of yours and drop one in each following pit, and in your store: "
    "the big pit at the end of your row."
)
_CLOCKWISE, _COUNTER_CLOCKWISE = N_("Seeds go clockwise."), N_("Seeds go counter-clockwise.")
_RELAY = N_("If the last seed lands among other seeds, lift them all and sow on.")
_EXTRA_MOVE = N_("Last seed in your store: move again.")
_ACROSS = N_("Last seed in an empty pit of yours: win it and the seeds opposite, if there are any.")
_EMPTY_ROW = N_("When a row is empty, each keeps their own row. The fuller store wins.")

# Where each game comes from, then its rules.
RULES = {
    "kalah": (
        N_("An American game of the mid-20th century, from a family with old African roots."),
        *(_SOW_WITH_STORE, _EXTRA_MOVE, _ACROSS, _EMPTY_ROW),
    ),
    "walak-pussa": (
        N_("From Sri Lanka. The name means “empty hole”."),
        N_("Lift all the seeds in a pit of yours and drop one in each following pit."),
        N_("If the pit after your last seed has seeds, lift them and sow on."),
        N_("If it is empty, eat the next pit that has seeds, in either row."),
        N_("If the pit after that is empty too, eat again: a pearl necklace."),
        N_("When the mover has no move, or a position repeats, each keeps their row. Most wins."),
    ),
    "oware": (
        N_("From West Africa, and played in the Caribbean."),
        N_("Lift all the seeds in a pit of yours and drop one in each following pit."),
        N_("A long sowing skips the pit that it came from."),
        N_("If the last seed makes 2 or 3 in their row, win those, and the 2s and 3s just before."),
        N_("A move that would take all their seeds takes none. An empty row must be fed."),
        N_("25 seeds win. With no move, or a repeated position, each keeps their own row."),
    ),
    "congkak": (
        N_("From Malaysia, with close kin across Southeast Asia."),
        *(_SOW_WITH_STORE, _RELAY, _EXTRA_MOVE, _ACROSS),
        N_("An empty row is passed over. When the board is empty, the fuller store wins."),
    ),
    "avalanche": (
        N_("Kalah's board, with the relay sowing of Africa and Asia and no captures."),
        *(_SOW_WITH_STORE, _RELAY, _EXTRA_MOVE, _EMPTY_ROW),
    ),
}

_OPTIONS = {
    "capture": N_("In this game that last seed is won even with nothing opposite."),
    "style": N_(
        "But by the rules of 1909 you eat only across a single empty pit, and a lone seed waits "
        "while another of your pits holds more. One in your last pit waits for all others."
    ),
    "rounds": N_(
        "Each new round is laid out from what you won. Pits you can't fill are closed with a "
        "straw. Pits marked with a star are sown into, but never lifted or eaten."
    ),
}


def rules(rules_string: str, style: BoardStyle) -> Card:
    game = new_game(rules_string)
    name = game.rules.name
    origin, *points = RULES[name]
    points += [_OPTIONS[key] for key, _value in game.rules.options if key in _OPTIONS]
    points.insert(1, _CLOCKWISE if game.rules.clockwise else _COUNTER_CLOCKWISE)
    families = _(
        "Three families of sowing: Kalah and Oware stop after a single lap. Avalanche and Congkak "
        "sow on from the last pit (multiple laps), Walak-pussa from the next (pussa kanawa)."
    )
    return Card(
        [
            text.lines(f"### {variants.title(rules_string)}", text.small(_(origin))),
            position.board(game, style),
            text.lines(*(f"- {_(point)}" for point in points)),
            text.small(families),
            [button(_("Learn by playing"), Action.LESSON, name, 0, style=Style.primary)],
        ]
    )


def overview() -> Card:
    return Card(
        [
            _("**Send `/challenge` to play a friend, or `/play` to play the computer.**"),
            _(
                "New here? `/learn` teaches a game in five minutes, and `/rules` sums it up.\n"
                "**In a game:** tap a pit, or `/move`. `/board` brings the board down, `/games` "
                "lists yours, `/resign` gives up.\n"
                "**Improve:** `/puzzle`, `/hint`, `/analyse`, `/solitaire`\n"
                "**Compete:** `/leaderboard`, `/tournament`, `/profile`, `/history`, `/export`\n"
                "**You:** `/settings` for text boards, alerts and language; `/privacy`\n"
                "**Managers:** `/server`, `/void`"
            ),
            text.small(
                _(
                    "On a board, the lit rail is to move. A dashed ring is the pit last played, a "
                    "solid ring is where its sowing ended, and a red burst is a capture."
                )
            ),
            [
                button(_("Play level 1"), Action.FIRST_GAME, "kalah", style=Style.success),
                button(_("Learn by playing"), Action.LESSON, "kalah", 0),
            ],
        ]
    )
