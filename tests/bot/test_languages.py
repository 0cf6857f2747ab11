"""Every language is complete, fits Discord's limits, and reaches the right people."""

import ast
import re
import string

import pytest
from babel.messages import pofile

from bot import catalogue
from bot.chat.sync import Translator
from tests.club import alt, labels, private, text

FILES = sorted((catalogue.SOURCE / "locales").glob("*.po"))


def key(message):
    return message.context, message.id


def forms(value):
    return [value] if isinstance(value, str) else list(value)


def placeholders(sentence):
    return {name for _, name, _, _ in string.Formatter().parse(sentence) if name}


@pytest.fixture(params=FILES, ids=lambda path: path.stem)
def messages(request):
    with request.param.open("rb") as file:
        return [message for message in pofile.read_po(file) if message.id]


def test_no_translation_is_missing_or_outdated(messages):
    assert set(map(key, messages)) == {key(each) for each in catalogue.template() if each.id}
    assert [m.id for m in messages if m.fuzzy or not all(forms(m.string))] == []


def test_placeholders_and_commands_match(messages):
    for message in messages:
        source = forms(message.id)[-1]
        for translated in forms(message.string):
            assert placeholders(translated) == placeholders(source), source
            assert set(re.findall(r"`/\w+`", translated)) == set(re.findall(r"`/\w+`", source))


def test_japanese_has_one_word_for_each_thing():
    rivals = {
        "盤": "盤面|ボード",
        "石": "種(?!類)|豆",
        "穴": "ポケット|ピット",
        "ゴール": "ストア|倉",
        "播く": "蒔|撒|をま[くき]",
        "打つ": "[手が]指[さしす]|指した|着手",
        "挑戦": "対局[をの]申し込|チャレンジ",
        "レートなし": "レート対象外|非レート",
        "再戦": "リマッチ",
        "大会": "トーナメント",
    }
    with (catalogue.SOURCE / "locales" / "ja.po").open("rb") as file:
        said = [form for each in pofile.read_po(file) for form in forms(each.string)]
    strays = [(word, each) for word in rivals for each in said if re.search(rivals[word], each)]
    assert strays == []


def test_no_sentence_hides_from_the_catalogue():
    """Babel does not look inside f-strings on every Python."""
    known = {forms(message.id)[0] for message in catalogue.template()}
    for path in catalogue.SOURCE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            marked = isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("_", "N_")
            if marked and isinstance(node.args[0], ast.Constant):
                assert node.args[0].value in known, path


async def test_commands_fit_discords_limits_in_every_language(club):
    tree = club.env.bot.tree
    sent = [await c.get_translated_payload(tree, Translator()) for c in tree.get_commands()]
    commands = [each for each in sent if each["type"] == 1]
    (menu,) = (each for each in sent if each not in commands)
    assert 0 < len(menu["name_localizations"]["ja"]) <= 32

    def spoken(item, field):
        local = item.get(f"{field}_localizations") or {}
        return [item[field], *local.values()] if field in item else []

    for siblings in [commands, *(command["options"] for command in commands)]:
        assert len({item["name_localizations"]["ja"] for item in siblings}) == len(siblings) <= 25
        for item in siblings:
            assert all(re.fullmatch(r"[-\w]{1,32}", name) for name in spoken(item, "name"))
            assert all(name == name.lower() for name in spoken(item, "name"))
            assert "ja" in item["description_localizations"]
            choices = [
                name for choice in item.get("choices", ()) for name in spoken(choice, "name")
            ]
            assert all(0 < len(each) <= 100 for each in spoken(item, "description") + choices)


async def test_private_replies_follow_discord_unless_settings_override_it(club):
    with club.locale("ja"):
        assert "進行中の対局はありません" in private(await club.slash(club.alice, "games"))
        await club.slash(club.alice, "settings", language="en")
        assert "no game going" in private(await club.slash(club.alice, "games"))
    assert "言語：**日本語**" in private(await club.slash(club.bob, "settings", language="ja"))
    assert "「穴の数」" in private(await club.slash(club.bob, "challenge", pits=7))
    with club.locale("fr"):
        assert "Your settings" in private(await club.slash(club.bob, "settings", language="auto"))


async def test_shared_messages_follow_the_server_or_else_whoever_began_the_game(club):
    await club.slash(club.alice, "settings", language="ja")
    table = await club.start()
    await table.play("CF")
    assert "**bob**の番です" in text(table.board) and "その他" in labels(table.board)
    assert alt(table.board).startswith("マンカラの盤。")
    assert "North: a" in private(await club.bob.click(await table.more(club.bob), label="Text"))

    await club.slash(club.manager, "server", language="en")
    assert "to move" in text((await club.start()).board)
    assert "leaderboard" in text(await club.ask(club.alice, "leaderboard"))
