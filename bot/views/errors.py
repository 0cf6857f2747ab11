"""Why something was not done, and what to do instead."""

from collections.abc import Iterable
from typing import Any

from bot.i18n import N_, _, command_name
from bot.services.errors import Reason, Refusal
from bot.views import games, remarks, text, variants
from bot.views.message import Note

REFUSALS = {
    Reason.SELF_CHALLENGE: N_(
        "You can't challenge yourself. Name a friend, or `/play` the computer."
    ),
    Reason.BOT_CHALLENGE: N_("Other bots can't play. Name a person, or `/play` the computer."),
    Reason.NOT_A_MEMBER: N_("That person is not in this server. Pick someone from the list."),
    Reason.NO_SUCH_VARIANT: N_("There is no such game. Pick a `variant` from the list."),
    Reason.NO_SUCH_OPTION: N_(
        "{variant} has no `{option}` option. Leave it out, or pick a game that has it: {variants}."
    ),
    Reason.BAD_OPTION_VALUE: N_("`{option}` must be one of {values}."),
    Reason.NO_FAIR_STARTS: N_(
        "Fair starts were found for the usual options only, so {rules} has none. Leave that "
        "option out, or pick a `variant` with the classic start."
    ),
    Reason.TOO_MANY_CHALLENGES: N_(
        "You have {limit} open challenges here, which is the limit. Cancel one, or let it expire."
    ),
    Reason.TOO_MANY_GAMES: N_(
        "You have {limit} games going here, which is the limit. Finish one first: see `/games`."
    ),
    Reason.CHALLENGER_IS_FULL: N_(
        "The challenger has {limit} games going, which is the limit. Try again when one has ended."
    ),
    Reason.CHALLENGE_CLOSED: N_(
        "This challenge is no longer open. Make your own with `/challenge`."
    ),
    Reason.OWN_CHALLENGE: N_("This is your own challenge. Wait for an answer, or press Cancel."),
    Reason.ALREADY_CHALLENGED: N_(
        "You two already have a challenge to this game waiting. Answer or cancel it first: {link}"
    ),
    Reason.JUST_DECLINED: N_("They declined a moment ago. You can challenge them again {when}."),
    Reason.BLOCKED: N_("That player is not taking games with you. Try someone else."),
    Reason.YOU_BLOCKED: N_("You have blocked that player. `/settings` with `unblock` undoes it."),
    Reason.SELF_BLOCK: N_("You can't block yourself. Name someone else."),
    Reason.TOO_MANY_BLOCKS: N_("You have blocked {limit} people, which is the limit. Unblock one."),
    Reason.FORCED_PRIVATE: N_(
        "Discord would show the board to you alone here, because you lack the Use External Apps "
        "permission. Challenge your friend in a DM, or ask a manager to add me to this server."
    ),
    Reason.PLAYED_ELSEWHERE: N_("I can reach that game only where it is played: {link}"),
    Reason.NOT_YOUR_CHALLENGE: N_(
        "This challenge is for someone else. Make your own with `/challenge`."
    ),
    Reason.NOT_THE_CHALLENGER: N_(
        "Only the challenger or a server manager can cancel a challenge."
    ),
    Reason.NO_GAME: N_("You have no game going here. Start one with `/challenge` or `/play`."),
    Reason.NO_SUCH_GAME: N_("There is no game {game} here. `/games` lists yours."),
    Reason.WHICH_GAME: N_("Which game? Send the command again with the `game` option:\n{games}"),
    Reason.SPECTATOR: N_("You are not playing in this game. Start your own with `/challenge`."),
    Reason.GAME_OVER: N_("This game is over. Start another with `/challenge`."),
    Reason.STALE: N_(
        "The game has moved on since that board, so nothing was played. Look at the board again."
    ),
    Reason.NOT_YOUR_TURN: N_("It is not your turn. Wait for your opponent's move."),
    Reason.NOT_A_PIT: N_(
        "That is not a pit. Pits are letters, and numbers count seeds. You can play {legal}."
    ),
    Reason.BANNED_PIT: N_("You can't play {pit}. {ban} You can play {legal}."),
    Reason.OFFER_TOO_SOON: N_(
        "You made an offer a moment ago. Moves until you may again: {moves}."
    ),
    Reason.OFFER_PENDING: N_("An offer is already waiting for an answer under the board."),
    Reason.OFFER_GONE: N_("That offer has lapsed."),
    Reason.OWN_OFFER: N_("Your opponent has to accept this. Press Decline to withdraw it."),
    Reason.RATED_TAKEBACK: N_("Moves can't be undone in a rated game."),
    Reason.NOTHING_TO_TAKE_BACK: N_("You have not moved yet, so there is nothing to undo."),
    Reason.REMATCH_OFFERED: N_("You have already offered a rematch. Wait for the answer."),
    Reason.REMATCH_BEGUN: N_("That rematch has begun already. `/games` lists your games."),
    Reason.COMPUTER_BUSY: N_("The computer has too much to think about. Try again in a moment."),
    Reason.NO_HINTS: N_("Hints are for games against the computer. Start one with `/play`."),
    Reason.BAD_POSITION: N_("{flaw} The Text button under any board shows a position to copy."),
    Reason.BAD_MOVES: N_("I can't read those moves as {variant}. {remark}"),
    Reason.BAD_RECORD: N_("I can't read that record. {remark}"),
    Reason.RECORD_AND_MORE: N_(
        "A `record` has its own start and moves. Leave `position` and `moves` out."
    ),
    Reason.NUMBER_ALONE: N_("`number` picks a game from a file. Attach the file as `record`."),
    Reason.STUDY_GONE: N_(
        "That study board is gone: I keep your latest {limit}. Open another with `/analyse`."
    ),
    Reason.NOTHING_TO_ANALYSE: N_("That game is over, so there is no move to analyse."),
    Reason.POSITION_IN_PLAY: N_(
        "This is too close to a rated game that is being played, so the computer keeps quiet. "
        "Ask again when that game has moved on."
    ),
    Reason.PUZZLE_OF_THE_DAY: N_(
        "This is from today's `/puzzle`. Solve it first, or ask tomorrow."
    ),
    Reason.NOT_FINISHED: N_("That game is still being played. Try again when it has ended."),
    Reason.NO_MOVES: N_("No move was played in that game."),
    Reason.ALREADY_VOID: N_("Game {game} has been voided already."),
    Reason.NO_TOURNAMENT: N_(
        "No tournament is going on here. Create one with `/tournament` and a `name`."
    ),
    Reason.NAME_NEEDED: N_("A new tournament needs a `name`. Send the command again with one."),
    Reason.BAD_START: N_(
        "I could not read all of `start`. Give a time, with a day if you like, such as `20:00`, "
        "`tomorrow 20:00`, `friday 8pm` or `May 1 8pm`, or a wait, such as `30m` or `2h`."
    ),
    Reason.START_OUT_OF_RANGE: N_(
        "That time has passed, or is too far off. Give a `start` within the next {days} days."
    ),
    Reason.MORNING_OR_EVENING: N_(
        "That could be morning or evening. Write `start` like `8am`, `8pm` or `20:00`."
    ),
    Reason.DAY_OR_MONTH: N_(
        "That date could have its day or its month first. Write `start` like `May 1 8pm`."
    ),
    Reason.WRONG_WEEKDAY: N_("That date is not on that day of the week. Give one or the other."),
    Reason.CLOCKS_CHANGE: N_(
        "The clocks change then, so that time comes twice or not at all. Pick another `start`."
    ),
    Reason.ZONE_NEEDED: N_(
        "Which time zone is that in? A manager can set this server's with `/server` and "
        "`timezone`. Until then, give `start` as a wait, such as `2h`, or like `20:00 UTC`."
    ),
    Reason.WEEKLY_NEEDS_START: N_(
        "A weekly tournament needs a `start`, such as `friday 8pm`. Send it again with one."
    ),
    Reason.WEEKLY_NEEDS_ZONE: N_(
        "To keep the same local time each week, I need this server's time zone. A manager can set "
        "it with `/server` and `timezone`."
    ),
    Reason.WEEKLY_NEEDS_CHANNEL: N_(
        "I cannot post here by myself, so a tournament cannot repeat. Try a channel where I can."
    ),
    Reason.TOO_MANY_TOURNAMENTS: N_(
        "You are running {limit} tournaments here, which is the limit. Cancel one first."
    ),
    Reason.TOURNAMENT_OVER: N_("This tournament is over."),
    Reason.TOURNAMENT_FULL: N_("This tournament is full: it has {limit} players."),
    Reason.ALREADY_ENTERED: N_("You are in this tournament already."),
    Reason.NOT_ENTERED: N_("You are not in this tournament. Press Join to enter."),
    Reason.REMOVED: N_("The organiser removed you from this tournament."),
    Reason.LAST_ROUND: N_("The last round has begun, so it is too late to join."),
    Reason.ALREADY_STARTED: N_("This tournament has started already."),
    Reason.TOO_FEW_PLAYERS: N_(
        "A tournament needs at least {limit} players. Wait for more to join."
    ),
    Reason.OWN_GAME_FIRST: N_("That would end your own game. Finish it first, or resign it."),
    Reason.ORGANISER_ONLY: N_("Only the organiser or a server manager can do that."),
    Reason.MANAGERS_ONLY: N_("This needs the Manage Server permission."),
    Reason.BAD_ZONE: N_(
        "That does not name one time zone, so nothing was changed. Type a large city near you, "
        "such as `Tokyo` or `New York`, and pick from the suggestions."
    ),
    Reason.BAD_ORGANISERS: N_(
        "That does not name one role, so nothing was changed. Pick from the suggestions."
    ),
    Reason.SET_AND_CLEARED: N_(
        "You both set and cleared `{option}`, so nothing was changed. Choose one."
    ),
    Reason.POWERFUL_ROLE: N_(
        "{role} carries moderation powers, which nobody should win in a game. Make a role with no "
        "permissions, and name that."
    ),
    Reason.FIXED_ROLE: N_("That role can't be given or taken. Make a new role, and name that."),
    Reason.WRONG_CHANNEL: N_("This server keeps its games in {channel}. Try again there."),
    Reason.ORGANISERS_ONLY: N_("Who may create tournaments here: {organisers}. Ask one of them."),
    Reason.BARRED: N_(
        "A manager has barred you from this server's challenges, tournaments and leaderboards. "
        "You can still `/play` the computer."
    ),
    Reason.OPPONENT_BARRED: N_("That player can't be challenged in this server."),
    Reason.BAR_A_BOT: N_("Bots have no challenges or ratings to be barred from. Name a person."),
    Reason.NOT_SOLVED: N_("There is no result to share. Solve today's `/puzzle` first."),
    Reason.UNKNOWN_BUTTON: N_("This button does nothing any more. `/board` shows your game."),
    Reason.RESTARTING: N_("The bot is restarting, so nothing was changed. Try again in a moment."),
    Reason.TOO_FAST: N_("I am still busy with your last {limit} requests. Try again in a moment."),
    Reason.ONE_AT_A_TIME: N_(
        "You are asking faster than I can answer. Wait for the last answer, then try again."
    ),
    Reason.TOO_OFTEN: N_("You can do that {limit} times in {period}. Try again {when}."),
}

PERMISSIONS = {
    "view_channel": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "embed_links": N_("Embed Links"),
    "attach_files": N_("Attach Files"),
    "read_message_history": N_("Read Message History"),
    "create_public_threads": N_("Create Public Threads"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
}


def refusal(error: Refusal) -> Note:
    details: dict[str, Any] = error.details
    shown = {key: _detail(key, value, details) for key, value in details.items()}
    return Note(_(REFUSALS[error.reason], **shown))


def not_stored() -> Note:
    return Note(
        _(
            "That could not be saved, so the move or change was not made. Your game is safe. "
            "Try again in a moment, and tell the bot's host if it keeps happening."
        )
    )


def apology() -> Note:
    return Note(_("Sorry, something went wrong. `/board` shows how your game stands."))


def not_shown(in_conversation: bool) -> Note:
    if in_conversation:
        return Note(
            _(
                "Discord would not show that to the others here. Any move is saved, and the next "
                "press brings the board up to date."
            )
        )
    return Note(
        _(
            "That is saved, but Discord did not take the message. I will keep trying, and no "
            "clock runs until its board is up."
        )
    )


def not_in_server(invite: str) -> Note:
    link = text.labelled(_("add me"), f"<{invite}>")
    return Note(
        _(
            "This server has my commands but not me, so I can call a player only within 15 "
            "minutes of a press. A manager can {add} to bring all alerts back.",
            add=link,
        )
    )


def not_in_thread(bot_id: int) -> Note:
    return Note(
        _(
            "I am not in this private thread, so I can call a player only within 15 minutes of a "
            "press. Mention {me} here to bring all alerts back.",
            me=text.mention(bot_id),
        )
    )


def missing_permissions(names: Iterable[str]) -> Note:
    return Note(
        _(
            "To keep boards current and send turn alerts here, I need these permissions: "
            "{permissions}. Please ask a server manager for them.",
            permissions=permission_list(names),
        )
    )


def permission_list(names: Iterable[str]) -> str:
    return text.listing(text.bold(_(PERMISSIONS[name])) for name in names)


def _detail(key: str, value: Any, details: dict[str, Any]) -> object:
    match key:
        case "legal" | "values":
            return text.listing(value)
        case "period":
            return text.duration(value)
        case "when":
            return text.relative(value)
        case "link":
            return text.link(value)
        case "role":
            return text.role(value)
        case "channel":
            return text.channel(value)
        case "organisers":
            return text.organisers(value)
        case "ban":
            return _(remarks.BANS[value])
        case "option":
            return command_name(value)
        case "flaw":
            return _(remarks.FLAWS[value])
        case "remark":
            return remarks.tell(value)
        case "variant":
            return variants.variant_name(value)
        case "rules":
            return variants.title(value)
        case "variants":
            return text.listing(map(variants.variant_name, value))
        case "games":
            return text.lines(
                *(
                    f"`{row.id}` {games.summary(row, value.names, details['you'])}"
                    for row in value.rows[: games.PAGE]
                )
            )
    return value
