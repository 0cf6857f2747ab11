"""Every language's file is complete and fits Discord's limits. Check one with `-k "[fr]"`."""

import ast
import gettext
import re
import string
from functools import cache

import discord
import pytest
from babel.messages import pofile
from discord import app_commands

from bot import catalogue, features, i18n
from bot.chat.sync import Translator
from bot.games.rules import variants
from tests.pseudo import forms, template

# The most characters that Discord takes in each argument of these calls.
LIMITS = {
    "button": {0: 80},
    "Button": {0: 80},
    "Option": {0: 100, 2: 100},
    "menu": {0: 150},
    "person_menu": {0: 150},
    "form": {0: 45, 1: 45},
}


@pytest.fixture(params=sorted(i18n.FILES))
def code(request):
    return request.param


@cache
def read(code):
    with i18n.FILES[code].open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def entries(catalog):
    return [each for each in catalog if each.id]


def key(message):
    return message.context, message.id


def placeholders(sentence):
    return {name for _, name, _, _ in string.Formatter().parse(sentence) if name is not None}


def calls(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Call):
            yield getattr(node.func, "id", ""), node.args


@cache
def sources():
    return [ast.parse(path.read_text(encoding="utf-8")) for path in catalogue.SOURCE.rglob("*.py")]


def strings(node, assigned):
    """Yield the strings in an expression, and in what is assigned to the names that it uses."""
    for part in ast.walk(node):
        if isinstance(part, ast.Constant) and isinstance(part.value, str):
            yield part.value
        elif isinstance(part, ast.Name):
            for value in assigned.get(part.id, ()):
                yield from strings(value, {})


@cache
def limits():
    """Map each sentence that may be a label or a part of a menu to its longest length."""
    tables = (variants.TO_PLAY, variants.READY_MADE, variants.CLOCKS, variants.LEVELS)
    longest = {line: 100 for table in tables for line in table.values()}
    for tree in sources():
        assigned = {}
        for node in ast.walk(tree):
            if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
                assigned.setdefault(node.targets[0].id, []).append(node.value)
        for name, arguments in calls(tree):
            for place, limit in LIMITS.get(name, {}).items():
                for argument in arguments[place : place + 1]:
                    # A name may also be used for other sentences, which are the longer ones.
                    own = set(strings(argument, {}))
                    for each in strings(argument, assigned):
                        if each in own or len(each) <= limit * 2 // 3:
                            longest[each] = min(limit, longest.get(each, limit))
    return longest


async def commands():
    """Return the commands as they are sent to Discord."""
    tree = app_commands.CommandTree(discord.Client(intents=discord.Intents.none()))
    for each in (*features.COMMANDS, *features.MENUS):
        tree.add_command(each)
    translator = Translator(tree)
    return [await each.get_translated_payload(tree, translator) for each in tree.get_commands()]


def inside(part):
    return [*part.get("options", ()), *part.get("choices", ())]


def size(part):
    """Count characters as Discord does, taking the longest translation of each field."""
    own = sum(
        max(map(len, [part.get(field, ""), *part.get(f"{field}_localizations", {}).values()]))
        for field in ("name", "description")
    )
    return own + len(str(part.get("value", ""))) + sum(map(size, inside(part)))


def test_it_is_named_and_complete(code):
    assert code in i18n.NAMES
    assert set(map(key, entries(read(code)))) == set(map(key, entries(template())))
    assert [m.id for m in entries(read(code)) if m.fuzzy or not all(forms(m.string))] == []


def test_every_form_has_its_placeholders_and_commands(code):
    catalog, faults = read(code), []
    form_for = gettext.c2py(catalog.plural_expr)
    assert {form_for(n) for n in range(200)} <= set(range(catalog.num_plurals))
    for message in entries(catalog):
        source = forms(message.id)[-1]
        if message.pluralizable and len(message.string) != catalog.num_plurals:
            faults.append((source, message.string))
        for index, translated in enumerate(forms(message.string)):
            wanted, given = placeholders(source), placeholders(translated)
            # A form may spell its number out only if it is for no other, as 21 and 0 often are.
            if message.pluralizable and [n for n in range(200) if form_for(n) == index] == [1]:
                given |= wanted & {"n"}
            named = [set(re.findall(r"`/\w+`", each)) for each in (source, translated)]
            if given != wanted or named[0] != named[1]:
                faults.append((source, translated))
    assert faults == []


def test_labels_menus_and_sentences_fit(code):
    too_long = [
        (limit, translated)
        for message in entries(read(code))
        for limit in [limits().get(forms(message.id)[0], 1000)]
        for translated in forms(message.string)
        if len(translated) > limit
    ]
    assert too_long == []


async def test_commands_are_translated_valid_and_distinct(code):
    sent, whole, faults = await commands(), i18n.catalogue(code), []
    locales = [each.value for each in discord.Locale if i18n.closest(each.value) == code]
    assert bool(locales) != (code in i18n.NOT_IN_DISCORD)

    def check(siblings, locale, are_choices=False):
        names = [each.get("name_localizations", {}).get(locale, each["name"]) for each in siblings]
        for part, name in zip(siblings, names, strict=True):
            if are_choices:
                is_valid = 0 < len(name) <= 100 and name == whole.gettext(part["name"])
            elif "description" in part:
                is_valid = re.fullmatch(r"[-\w]{1,32}", name) and name == name.lower()
                said = part.get("description_localizations", {}).get(locale, part["description"])
                if len(said) > 100 or said != whole.gettext(part["description"]):
                    faults.append(f"description: {said}")
            else:
                is_valid = 0 < len(name) <= 32
            # Discord also holds a name against the English of the others.
            english = [each["name"] for each in siblings if each is not part]
            if not is_valid or names.count(name) > 1 or name in english:
                faults.append(f"name of {part['name']}: {name}")
            check(part.get("options", ()), locale)
            check(part.get("choices", ()), locale, are_choices=True)

    for locale in locales:
        check([each for each in sent if each["type"] == 1], locale)
        check([each for each in sent if each["type"] != 1], locale)
    assert faults == []


async def test_commands_go_out_in_each_of_discords_locales_that_we_have():
    sent = await commands()
    assert all(size(each) <= 8000 and len(inside(each)) <= 25 for each in sent)
    wanted = {each.value for each in discord.Locale if each.value.partition("-")[0] in i18n.FILES}
    wanted |= {each.value for each in discord.Locale if each.value in i18n.FILES}
    for each in sent:
        assert set(each.get("description_localizations", wanted)) == wanted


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
    said = [form for each in read("ja") for form in forms(each.string)]
    strays = [(word, each) for word in rivals for each in said if re.search(rivals[word], each)]
    assert strays == []


def test_no_sentence_hides_from_the_catalogue():
    """Babel does not look inside f-strings on every Python."""
    known = {forms(message.id)[0] for message in template()}
    for name, arguments in (call for tree in sources() for call in calls(tree)):
        if name in ("_", "N_", "ngettext") and isinstance(arguments[0], ast.Constant):
            assert arguments[0].value in known
