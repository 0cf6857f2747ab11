"""/move, its suggestions, and the answer to its question."""

from discord import app_commands
from discord.app_commands import Choice

from bot.chat import inputs, live, replies
from bot.chat.client import Interaction
from bot.chat.message import Note
from bot.chat.tree import on_press, slash
from bot.context import Refusal
from bot.games.commands import boards, options
from bot.games.commands.moves import computer_to_move
from bot.games.rules import finding, first_turn, moves, typed_moves
from bot.games.rules.typed_moves import Candidate
from bot.games.views import typed_moves as views
from bot.games.views.typed_moves import Suggestion
from bot.i18n import N_, _
from engine.text import normalised
from storage.games import COMPUTER, StoredGame


async def _suggest_pits(interaction: Interaction, typed: str) -> list[Choice[str]]:
    game = interaction.namespace.game
    try:
        candidates = await _candidates(interaction, game if isinstance(game, int) else None)
    except Refusal:
        return []
    every, fitting = [], []
    for candidate in candidates:
        letter = candidate.letter_for(typed)
        for label, suggestion in views.suggestions(candidate).items():
            every.append(Choice(name=label, value=suggestion.value))
            if suggestion.letter == letter:
                fitting.append(every[-1])
    return (fitting or every)[: inputs.MAX_SUGGESTIONS]


@slash(N_("Sow one of your pits"))
@app_commands.describe(pit=N_("The pit's letter or number"), game=options.WHICH_GAME)
@app_commands.autocomplete(pit=_suggest_pits)
@app_commands.autocomplete(game=options.running_games)
async def move(interaction: Interaction, pit: str, game: int | None = None) -> None:
    ctx, who = interaction.client.ctx, inputs.caller(interaction)
    if picked := await _picked(interaction, pit, game):
        await _play_suggestion(interaction, picked, game)
    elif game is not None:
        await _move_in_game(interaction, await finding.choose(ctx, who, game), pit)
    elif len(candidates := await typed_moves.candidates(ctx, who)) == 1:
        await _move_in(interaction, candidates[0], pit)
    elif candidates:
        await replies.send(interaction, views.which(candidates, who.id, pit), private=True)
    else:
        raise finding.no_game()


@on_press("move")
async def move_in_this_game(press: Interaction, game_id: int, revision: int, pit: str) -> None:
    """Play in the game that was chosen in answer to "Which game?"."""
    who = inputs.caller(press)
    chosen = await finding.choose(press.client.ctx, who, game_id)
    finding.check_playing(chosen, who, revision)
    await replies.update(press, Note(_("Game {game}", game=game_id)))
    await _move_in_game(press, chosen, pit)


async def _candidates(interaction: Interaction, game_id: int | None) -> list[Candidate]:
    ctx, who = interaction.client.ctx, inputs.caller(interaction)
    if game_id is None:
        return await typed_moves.candidates(ctx, who)
    return [await typed_moves.named(ctx, who, game_id)]


async def _picked(interaction: Interaction, pit: str, game_id: int | None) -> Suggestion | None:
    """Return the suggestion that was sent, by its value or its label. None is a typed pit."""
    if not views.is_label(pit):
        return Suggestion.read(pit)
    candidates = await _candidates(interaction, None)
    if game_id is not None:
        candidates += await _candidates(interaction, game_id)
    for candidate in candidates:
        for label, suggestion in views.suggestions(candidate).items():
            if normalised(label) == normalised(pit):
                return suggestion
    raise _out_of_date()


async def _play_suggestion(
    interaction: Interaction, picked: Suggestion, game_id: int | None
) -> None:
    is_game = picked.subject.kind == "game"
    if game_id is not None and not (is_game and game_id == picked.subject.id):
        raise Refusal(
            "That suggestion is not for game {game}, so nothing was played. Leave out `game`, or "
            "type the pit yourself.",
            game=game_id,
        )
    for candidate in await _candidates(interaction, picked.subject.id if is_game else None):
        if (candidate.subject, candidate.revision) == (picked.subject, picked.revision):
            await _move_in(interaction, candidate, picked.letter)
            return
    raise _out_of_date()


def _out_of_date() -> Refusal:
    return Refusal(
        "That game or challenge has moved on since the suggestion, so nothing was played. Send "
        "`/move` again."
    )


async def _move_in(interaction: Interaction, candidate: Candidate, pit: str) -> None:
    if isinstance(candidate.row, StoredGame):
        await _move_in_game(interaction, candidate.row, pit)
        return
    if not candidate.in_reach:
        raise boards.played_elsewhere(candidate.message)
    if not candidate.state:
        raise Refusal("You can't move until this challenge is accepted. `/games` lists it.")
    ctx, who = interaction.client.ctx, inputs.caller(interaction)
    moved = await first_turn.play(ctx, who, candidate.row.id, candidate.revision, pit)
    await replies.think(interaction, private=True)
    await live.refresh(interaction, moved.subject)
    await replies.send(interaction, Note(_("Your move is on the challenge.")), private=True)


async def _move_in_game(interaction: Interaction, game: StoredGame, pit: str) -> None:
    who = inputs.caller(interaction)
    # A refusal must come before the public placeholder.
    moves.try_move(await moves.check_turn(game, who), pit)
    show = await boards.answer_with(interaction, game)
    details = await moves.play(interaction.client.ctx, who, game.id, game.revision, pit)
    if details.game.mover_id == COMPUTER:
        await computer_to_move(interaction.client, game.id, None)
    await show()
