"""A player's profile."""

from collections.abc import Mapping
from functools import partial

from bot.chat import text
from bot.chat.message import Card, Part, Picture, button, in_rows
from bot.games.rules import variants
from bot.games.views import phrases
from bot.i18n import _
from bot.rankings.rules.profiles import Profile
from bot.rankings.views import titles as title_views
from renderer.charts import render_ratings
from storage.people import BoardStyle
from storage.ratings import RatingChange


def profile(found: Profile, style: BoardStyle) -> Card:
    user_id, chart = found.user_id, found.chart
    rows = [_standing(found, variant) for variant in found.records]
    if found.head_to_head and any(found.head_to_head):
        rows.append(
            # Translators: {asker} is who is looking, and "them" is the one player whose profile it
            # is. {record} is such as "3 won, 1 drawn, 2 lost".
            _(
                "{asker} against them, rated or not: {record}",
                asker=text.name(found.names, found.asker_id),
                record=phrases.record(*found.head_to_head),
            )
        )
    others = [
        button(variants.variant_name(variant), "profile", user_id, variant)
        for variant in found.ratings
        if chart and variant != chart[0].variant
    ]
    return Card(
        [
            f"### {text.name(found.names, user_id)}",
            title_views.of_player(found.titles),
            text.lines(*rows) or _("No finished games against people yet."),
            _ladders(found.levels),
            text.dotted(text.bold(_("Puzzle rating")), str(found.puzzle_rating))
            if found.puzzle_rating is not None
            else None,
            *(_chart(chart, style) if chart else []),
            *in_rows([*others, button(_("History"), "history", user_id, 0)], 3),
        ]
    )


def _ladders(levels: Mapping[str, int]) -> str | None:
    top = max(variants.LEVELS)
    rows = [
        text.dotted(
            _(name),
            "●" * levels[variant] + "○" * (top - levels[variant]),
            # Translators: The highest of the computer's levels that the player has beaten.
            _("level {n} of {total} beaten", n=levels[variant], total=top)
            if levels[variant]
            else _("no level beaten yet"),
        )
        for variant, name in variants.NAMES.items()
        if variant in levels
    ]
    return text.lines(text.bold(_("Against the computer")), *rows) if rows else None


def _standing(found: Profile, variant: str) -> str:
    rating, rank = found.ratings.get(variant), found.ranks.get(variant)
    rated, unrated = found.records[variant]
    return text.lines(
        text.dotted(
            text.bold(variants.variant_name(variant)),
            phrases.rating(rating.rating, rating.games) if rating else None,
            # Translators: A place on the leaderboard, such as "rank 3 of 20".
            _("rank {place} of {total}", place=rank.place, total=rank.of) if rank else None,
        ),
        # Translators: That is, rated games. {record} is such as "3 won, 1 drawn, 2 lost".
        text.small(_("Rated: {record}", record=phrases.record(*rated))) if any(rated) else None,
        # Translators: That is, unrated games. {record} is such as "3 won, 1 drawn, 2 lost".
        text.small(_("Unrated: {record}", record=phrases.record(*unrated)))
        if any(unrated)
        else None,
    )


def _chart(changes: list[RatingChange], style: BoardStyle) -> list[Part]:
    ratings = [changes[0].before, *(change.after for change in changes)]
    times = [changes[0].at, *(change.at for change in changes)]
    variant = variants.variant_name(changes[0].variant)
    # Translators: {variant} is a game's name, and the rest are ratings, such as 1520.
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
    # Translators: {variant} is a game's name. {first} and {last} are dates in digits.
    caption = _(
        "{variant} rating, {first} to {last}",
        variant=variant,
        first=text.day(times[0]),
        last=text.day(times[-1]),
    )
    return [Picture(words, partial(render_ratings, times, ratings)), text.small(caption)]
