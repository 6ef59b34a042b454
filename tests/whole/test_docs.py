"""The examples in the README and the docs are run."""

import doctest
import re
import shlex

import pytest

from ludo_access.dialog.commands import COMMANDS
from ludo_access.engine.rules import RULE_NAMES
from ludo_access.reading.vocabulary import meaning, spellings
from ludo_access.settings.values import SETTINGS
from tests.support.program import ROOT, is_prompt, said

PAGES = {path.name: path for path in [*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md")]}


def blocks(kind):
    texts = (path.read_text("utf-8") for path in PAGES.values())
    found = [block for text in texts for block in re.findall(rf"(?s)```{kind}\n(.*?)```", text)]
    assert found
    return found


@pytest.mark.parametrize("block", blocks("pycon"), ids=lambda _: "example")
def test_python_examples(block):
    example = doctest.DocTestParser().get_doctest(block, {}, "docs", None, None)
    failed, attempted = doctest.DocTestRunner().run(example)
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.parametrize("block", blocks("console"), ids=lambda _: "example")
@pytest.mark.soak
def test_console_examples(block):
    """What follows a prompt is typed; the whole must appear in the game's output."""
    call, *shown = block.splitlines()
    typed, expected = [], []
    for line in shown:
        exchange = re.fullmatch(
            r"(Roll:|Which piece:|あなたの番：|どのコマ：|Tira:|Elige ficha:) (.+)", line
        )
        typed += [exchange[2]] if exchange else []
        expected.append(exchange[1] if exchange else line)
    said()  # So that this is not the first run.
    told = said(*shlex.split(call.partition("ludo ")[2]), typed=typed)
    assert "\n".join(expected) in told
    assert typed or not any(map(is_prompt, expected))


def test_links_lead_somewhere():
    for path in PAGES.values():
        for target, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", path.read_text("utf-8")):
            page = path.parent / target if target else path
            assert page.exists(), (path.name, target)
            if anchor:
                headings = re.findall(r"(?m)^#+ (.+)$", page.read_text("utf-8"))
                anchors = [
                    re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings
                ]
                assert anchor in anchors, (path.name, target, anchor)


def test_the_guides_name_every_command_setting_and_rule(language):
    names = ("commands.md", "rules.md") if language == "en" else (f"guide.{language}.md",)
    guide = "".join(PAGES[name].read_text("utf-8") for name in names)
    for words in [*COMMANDS, *SETTINGS, *RULE_NAMES]:
        assert spellings(words, language)[0] in guide, words
        assert language != "en" or re.search(rf"`(set )?{meaning(words)}\b", guide), words
