"""The private card that sets up a tournament, and says what will happen once it is posted."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, time

from babel.dates import format_skeleton, format_time

from bot import i18n
from bot.chat import text, zones
from bot.chat.message import Button, Card, Form, Menu, Note, Option, Part, Style, button, form, menu
from bot.games.rules import clocks, variants
from bot.games.views import phrases
from bot.i18n import N_, _, ngettext
from bot.tournaments.rules.creating import MAX_NAME
from bot.tournaments.rules.drafts import NO_DAY, Draft
from storage.tournaments import Tournament

# A colon would end a button's value, so this stands in for it. No tidied name has one.
COLON = "\N{INVISIBLE SEPARATOR}"
_KINDS = {
    "swiss": (N_("Swiss, 3 rounds"), N_("It is short, and nobody goes out.")),
    "swiss5": (N_("Swiss, 5 rounds"), N_("It suits a larger field.")),
    "league": (N_("League, all play all"), N_("It takes days or weeks.")),
    "league2": (N_("League, all play all twice"), N_("It takes days or weeks.")),
    # Translators: A kind of tournament: single elimination.
    "knockout": (N_("Knockout"), N_("Losers go out, down to a final.")),
}


@dataclass(frozen=True, slots=True)
class Setting:
    """What a card needs to know besides the organiser's choices."""

    now: int
    asks_for_zone: bool
    is_manager: bool
    # The zones that a search has just found.
    zones: Sequence[str] = ()


def invitation() -> Button:
    return button(_("New tournament"), "new_cup")


def offer() -> Note:
    return Note(text.small(_("You can also set up a tournament of your own.")), [invitation()])


def card(draft: Draft, planned: Tournament, setting: Setting) -> Card:
    name, obstacle = planned.name, draft.obstacle(planned.name, setting.now)
    naming = button(
        # Translators: This button and "Name it" are about the tournament's name.
        _("Rename") if name else _("Name it"),
        "cup_name",
        name.replace(":", COLON),
        style=Style.secondary if name else Style.primary,
    )
    post = button(
        # Translators: A button: publish the tournament in the channel.
        _("Post it"),
        "cup_post",
        draft.packed(),
        style=Style.success,
        disabled=bool(obstacle),
    )
    return Card(
        [
            "### " + (text.escape(name) if name else _("New tournament")),
            *_what(draft),
            *(_where(draft, setting) if setting.asks_for_zone else ()),
            *(_when(draft, setting.now) if draft.zone else ()),
            _summary(draft, planned, setting),
            obstacle and text.bold(obstacle),
            [naming, post],
        ]
    )


def name_form(name: str) -> Form:
    # Translators: Asks for the tournament's name, in at most 45 characters.
    question = _("What is it called?")
    return form(_("New tournament"), question, "cup_named", longest=MAX_NAME, value=name)


def zone_form() -> Form:
    # Translators: At most 45 characters.
    question = _("Your country, city or zone, such as EST")
    return form(_("Find a time zone"), question, "cup_zone_typed", longest=60)


def posted(link: str) -> Card:
    return Card([text.small(_("Your tournament is open: {link}", link=link))], framed=False)


def _what(draft: Draft) -> Iterator[Menu]:
    kinds = [Option(_(label), kind, _(about)) for kind, (label, about) in _KINDS.items()]
    yield _menu(draft, "kind", _("What kind of event?"), kinds)
    games = [Option(_(label), game) for game, label in variants.NAMES.items()]
    # Translators: That is, which kind of mancala, such as Kalah or Oware.
    yield _menu(draft, "game", _("Which game?"), games)
    paces = [Option(_(label), clock) for clock, label in variants.CLOCKS.items()]
    yield _menu(draft, "clock", _("What pace?"), paces)


def _where(draft: Draft, setting: Setting) -> Iterator[Part]:
    if setting.zones:
        yield _("Pick your time zone from those that I found.")
    elif not draft.zone:
        yield _("To set a day and an hour, choose your time zone.")
    places = zones.options(setting.now, setting.zones, draft.zone)
    yield _menu(draft, "zone", _("Choose a time zone"), places)
    yield [button(_("Find a time zone"), "cup_zone")]


def _when(draft: Draft, now: int) -> Iterator[Menu]:
    locale, days = i18n.locale(), draft.days(now)
    dates = [
        Option(format_skeleton("MMMEd", date.fromordinal(day), locale=locale), day) for day in days
    ]
    yield _menu(draft, "day", _("Which day?"), [Option(_("Start when I say"), NO_DAY), *dates])
    if draft.day in days:
        hours = [
            Option(format_time(time(hour), "short", locale=locale), hour, draft.zone)
            for hour in draft.hours(now)
        ]
        yield _menu(draft, "hour", _("At what hour?"), hours)


def _menu(draft: Draft, what: str, question: str, options: Sequence[Option]) -> Menu:
    return menu(question, options, "cup", what, draft.packed(), chosen=getattr(draft, what))


def _summary(draft: Draft, planned: Tournament, setting: Setting) -> str:
    start = None
    if planned.starts_at:
        at = planned.starts_at
        # Translators: {wait} is such as "in 2 days". {date} is a full date with its time.
        start = _("It starts on {date}, {wait}.", date=text.moment(at), wait=text.relative(at))
    elif not draft.day:
        start = _("It starts when you press **Start now**.")
    keeps_zone = setting.asks_for_zone and setting.is_manager and draft.zone
    return text.lines(
        text.dotted(
            text.bold(variants.title(planned.rules, planned.fair)),
            phrases.time_control(planned.clock, planned.increment),
        ),
        variants.warning(planned.rules, planned.fair),
        text.sentences(_("I will post it in this channel, where people can join."), start),
        _course(planned),
        # Translators: {zone} is such as Europe/Paris.
        _("{zone} will become this server's time zone.", zone=text.escape(draft.zone))
        if keeps_zone
        else None,
    )


def _course(planned: Tournament) -> str:
    """Say how the tournament will be played."""
    if planned.format == "league":
        meetings = (
            _("Everyone plays everyone twice.")
            if planned.games > 1
            else _("Everyone plays everyone once.")
        )
        if not planned.days:
            return text.sentences(meetings, _("All the games begin at once."))
        dates = ngettext(
            "Each round is open for {n} day, and each pair plays when it suits them.",
            "Each round is open for {n} days, and each pair plays when it suits them.",
            planned.days,
        )
        return text.sentences(meetings, dates)
    if planned.format == "knockout":
        length = ngettext(
            "Each pair plays {n} game, and the loser goes out.",
            "Each pair plays {n} games, and the loser goes out.",
            planned.games,
        )
    else:
        length = ngettext(
            "Players with like scores meet, for {n} round.",
            "Players with like scores meet, for {n} rounds.",
            planned.rounds,
        )
    return text.sentences(
        length,
        _("Each round begins as soon as the one before has ended."),
        None if clocks.is_quick(planned.clock) else _("At this pace, a round can take many days."),
    )
