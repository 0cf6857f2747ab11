"""What a record's tags say: the game, where it starts, and who played."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from engine.errors import PositionError, RecordError, RulesError
from engine.game import Game, new_game
from engine.records.tokens import Token
from engine.remarks import Cause, Remark
from engine.text import folded, normalised
from engine.variants import BY_FOLDED_NAME, parse_rules

_PLAYERS = {"P1": "South", "P2": "North", "White": "South", "Black": "North"}


def described(tags: Iterable[Token]) -> dict[str, str]:
    """Return the tags under our names, without those that another program left unknown."""
    values = {tag.name: tag.value for tag in tags}
    if "Rules" not in values:
        values = {name: value for name, value in values.items() if value.strip("?.")}
        if "Variant" in values:
            values["Rules"] = _rules_string(values.pop("Variant"))
    return {ours: values[name] for name, ours in _PLAYERS.items() if name in values} | values


def start(tags: Mapping[str, Token], default_rules: str | None, notes: list[Remark]) -> Game:
    rules = _rules(tags, default_rules)
    given = [tags[name] for name in ("Position", "Fen") if name in tags]
    games = [_set_up(rules, tag) for tag in given if tag.value.strip() not in ("", "?")]
    if len(set(games)) > 1:
        raise given[1].refusal(Cause.CONFLICTING_TAGS, other=given[0].name)
    if games:
        return games[0]
    game = new_game(rules)
    for tag in tags.values():
        with suppress(PositionError, RulesError):
            if new_game(rules, tag.value) != game:
                notes.append(tag.remark(Cause.UNUSED_POSITION))
                break
    return game


def _rules(tags: Mapping[str, Token], default: str | None) -> str:
    variant = tags.get("Variant")
    tag = tags.get("Rules", variant)
    if not tag:
        if not default:
            raise RecordError(Remark(Cause.NO_RULES))
        return default
    try:
        rules = parse_rules(_rules_string(tag.value))
    except RulesError as error:
        raise tag.refusal(Cause.BAD_RULES, error=error) from error
    # Beside Rules, a Variant that names no game is only a description.
    with suppress(RulesError):
        if variant and parse_rules(_rules_string(variant.value)).name != rules.name:
            raise variant.refusal(Cause.CONFLICTING_TAGS, other=tag.name)
    return str(rules)


def _rules_string(value: str) -> str:
    name, colon, options = normalised(value).partition(":")
    return f"{BY_FOLDED_NAME.get(folded(name), name)}{colon}{options}".lower()


def _set_up(rules: str, tag: Token) -> Game:
    try:
        return new_game(rules, tag.value)
    except PositionError as error:
        raise tag.refusal(Cause.BAD_POSITION, error=error, flaw=error.flaw) from error
