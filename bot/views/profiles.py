"""A player's profile and history, and replays."""

from collections.abc import Callable
from functools import partial
from itertools import islice

from bot.i18n import _
from bot.services.games.details import GameDetails
from bot.services.rankings.profiles import History, Profile
from bot.views import games, headlines, honours, narration, position, text, variants
from bot.views.actions import Action
from bot.views.message import Card, Entry, Part, Picture, button, pager
from renderer import render_game
from renderer.charts import render_ratings
from storage.people import BoardStyle
from storage.ratings import RatingChange


def profile(found: Profile, style: BoardStyle) -> Card:
    user_id, chart = found.user_id, found.chart
    rows = [_standing(found, variant) for variant in found.records]
    if found.head_to_head and any(found.head_to_head):
        rows.append(
            _(
                "{asker} against them, rated or not: {record}",
                asker=text.name(found.names, found.asker_id),
                record=text.record(*found.head_to_head),
            )
        )
    others = [
        button(variants.variant_name(variant), Action.PROFILE, user_id, variant)
        for variant in found.ratings
        if chart and variant != chart[0].variant
    ]
    return Card(
        [
            f"### {text.name(found.names, user_id)}",
            honours.of_player(found.titles),
            text.lines(*rows) or _("No finished games against people yet."),
            *(_chart(chart, style) if chart else []),
            [*others, button(_("History"), Action.HISTORY, user_id, 0)],
        ]
    )


def history(found: History) -> Card:
    user_id, names = found.user_id, found.games.names
    if not found.games.rows:
        return Card([_("No finished games here yet.")])
    entries = (
        Entry(
            text.lines(
                text.dotted(games.summary(row, names, user_id), games.state(row, user_id)),
                text.small(
                    text.dotted(
                        _("Game {game}", game=row.id),
                        text.rated(row.rated),
                        _("Tournament") if row.tournament_id else None,
                        text.day(row.finished_at or 0),
                    )
                ),
            ),
            button(_("Replay"), Action.REPLAY, row.id),
        )
        for row in found.games.rows
    )
    return Card(
        [
            "### " + _("{player}'s games", player=text.name(names, user_id)),
            *entries,
            pager(found.number, found.pages, Action.HISTORY, user_id),
        ]
    )


def replay(details: GameDetails, number: int) -> Card:
    """The game after `number` moves."""
    total = len(details.game.moves)
    number = min(max(number, 0), total)
    stage = next(islice(details.game.history(), number, None))
    told = narration.story([stage.last_move] if stage.last_move else [], headlines.players(details))
    where = _("Move {number} of {total}", number=number, total=total)
    ending = headlines.result(details) if number == total else None
    return _replay(
        details,
        number,
        position.board(stage, details.style, bottom=details.bottom),
        text.lines(where, told, ending),
    )


def filming(details: GameDetails) -> Callable[[], bytes]:
    return partial(render_game, details.game, bottom=details.bottom)


def film(details: GameDetails, drawn: bytes) -> Card:
    game = details.game
    alt = _("The whole game, move by move.") + " " + position.alt_text(game, True)
    picture = Picture(alt, lambda: drawn)
    return _replay(details, len(game.moves), picture, headlines.result(details))


def _replay(details: GameDetails, number: int, picture: Part, caption: str) -> Card:
    game_id, total = details.stored.id, len(details.game.moves)
    steps = [
        (_("Start"), 0),
        (_("Back"), number - 1),
        (_("Forward"), number + 1),
        (_("End"), total),
    ]
    return Card(
        [
            text.lines(text.small(headlines.heading(details.stored)), headlines.versus(details)),
            picture,
            caption,
            # Two buttons may lead to one move, so each also carries its place in the row.
            [
                button(
                    label,
                    Action.STEP,
                    game_id,
                    to,
                    slot,
                    disabled=to == number or not 0 <= to <= total,
                )
                for slot, (label, to) in enumerate(steps)
            ],
            [
                button(_("Play as GIF"), Action.FILM, game_id, disabled=not total),
                button(_("Review"), Action.REVIEW, game_id, disabled=not total),
                button(_("Study"), Action.STUDY_GAME, game_id, number),
                position.rules_button(details.stored.rules),
            ],
        ]
    )


def _standing(found: Profile, variant: str) -> str:
    rating, rank = found.ratings.get(variant), found.ranks.get(variant)
    rated, unrated = found.records[variant]
    return text.lines(
        text.dotted(
            text.bold(variants.variant_name(variant)),
            text.rating(rating.rating, rating.games) if rating else None,
            _("rank {place} of {total}", place=rank.place, total=rank.of) if rank else None,
        ),
        text.small(_("Rated: {record}", record=text.record(*rated))) if any(rated) else None,
        text.small(_("Unrated: {record}", record=text.record(*unrated))) if any(unrated) else None,
    )


def _chart(changes: list[RatingChange], style: BoardStyle) -> list[Part]:
    ratings = [changes[0].before, *(change.after for change in changes)]
    times = [changes[0].at, *(change.at for change in changes)]
    variant = variants.variant_name(changes[0].variant)
    words = _(
        "{variant} rating: from {first} to {last}, lowest {low}, highest {high}.",
        variant=variant,
        first=round(ratings[0]),
        last=round(ratings[-1]),
        low=round(min(ratings)),
        high=round(max(ratings)),
    )
    if style == "text":
        return [words]
    caption = _(
        "{variant} rating, {first} to {last}",
        variant=variant,
        first=text.day(times[0]),
        last=text.day(times[-1]),
    )
    return [Picture(words, partial(render_ratings, times, ratings)), text.small(caption)]
