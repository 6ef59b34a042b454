"""One launch: reads the command line, runs its subcommand, and gives the exit status."""

import argparse
import errno
import os
import sys
import unicodedata
from collections.abc import Sequence
from itertools import pairwise

from ludo_access.cli import process
from ludo_access.cli.command_line import FLAGS, CommandLine, about_flag, help_for
from ludo_access.cli.reports import report
from ludo_access.cli.subcommands import SUBCOMMANDS, Subcommand
from ludo_access.language import language_for, languages, mark, one_of, tr, using_language
from ludo_access.narration.announcement import Announcement, as_text, line, lines, quoted
from ludo_access.reading.refusal import Failure, Refusal
from ludo_access.reading.vocabulary import find, folded, meaning, nearest, not_among, shown
from ludo_access.storage.paths import data_file
from ludo_access.storage.settings import peek_at_settings
from ludo_access.version import VERSION

FAILED, WRONG_CALL, INTERRUPTED = 1, 2, 130


def main(argv: Sequence[str] | None = None) -> int:
    process.prepare()
    argv = sys.argv[1:] if argv is None else argv
    with using_language(
        language_of(argv) or str(peek_at_settings(data_file()).get("language", ""))
    ):
        try:
            _run(*parse(argv))
            sys.stdout.flush()
        except Refusal as refusal:
            _complain(*refusal.args)
            return WRONG_CALL
        except Failure as failure:
            _complain(*failure.args)
            return FAILED
        except KeyboardInterrupt:
            return INTERRUPTED
        except OSError as error:
            return _after_output_failed(error)
    return 0


def main_with_speech() -> int:
    return main(["--speech", *sys.argv[1:]])


def _run(subcommand: Subcommand, command_line: CommandLine) -> None:
    if "--help" in command_line.flags:
        report(command_line, usage(subcommand))
    elif "--version" in command_line.flags:
        report(command_line, lines(f"Ludo Access {VERSION}"))
    else:
        subcommand.run(command_line)


def _complain(*sentences: str) -> None:
    print(as_text([line(*sentences)]), end="", file=sys.stderr)


def _after_output_failed(error: OSError) -> int:
    # Python would try to flush the broken stream again at exit.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    way_on = tr("Run ludo to go on where you were.")
    is_closed_on_windows = sys.platform == "win32" and error.errno == errno.EINVAL
    if isinstance(error, BrokenPipeError) or is_closed_on_windows:
        _complain(tr("The output was closed."), way_on)
        return 0
    _complain(tr("Stopped: {cause}.", cause=error.strerror), way_on)
    return FAILED


_DASHES = str.maketrans("ー−", "--")
_NAMED = [words for words in SUBCOMMANDS if words]


def language_of(argv: Sequence[str]) -> str | None:
    """Read before the rest, so that a wrong call is explained in the right language."""
    words = [part for word in argv for part in _normalized(word).split("=", 1)]
    given = [folded(value).strip() for flag, value in pairwise(words) if flag == "--lang"]
    return given[-1] if given else None


def parse(argv: Sequence[str]) -> tuple[Subcommand, CommandLine]:
    for word in argv:
        if any(
            unicodedata.category(each) == "Cs" for each in word
        ):  # Python's mark for such bytes.
            text = mark(
                "{word} has bytes that are not text here. Set the system's locale to UTF-8."
            )
            raise Refusal(tr(text, word=quoted(word)))
    flags, words = _flags_and_words([_normalized(word) for word in argv])
    for word in words:
        if word.startswith("-"):
            raise _stray(word)
    subcommand = _subcommand(words[0] if words else "")
    if len(words) > 1 and not subcommand.takes_words:
        raise _stray(words[1])
    name = f"ludo {meaning(subcommand.words)}" if subcommand.words else "ludo"
    for flag in flags:
        if flag not in subcommand.flags:
            text = tr("{flag} does not go with {name}. See {name} --help.", flag=flag, name=name)
            raise Refusal(text)
    language = language_of(argv)
    if language is not None and not language_for(language):
        raise about_flag("--lang", not_among(language, one_of(languages())))
    return subcommand, CommandLine(words[1:], flags)


def usage(subcommand: Subcommand) -> Announcement:
    told = [tr(subcommand.summary)]
    for flag in subcommand.flags:
        with_value = f"{flag} {FLAGS[flag].value}".strip()
        told.append(tr("{flag}: {text}", flag=with_value, text=help_for(flag)))
    if not subcommand.words:
        told += [tr(SUBCOMMANDS[words].summary) for words in _NAMED]
    return lines(*told)


def _normalized(word: str) -> str:
    """A flag in any letter case or width becomes the plain one. Other words stay as typed."""
    name, equals, value = word.replace("＝", "=", 1).partition("=")
    plain = unicodedata.normalize("NFKC", name).casefold().translate(_DASHES)
    if plain == "-h":
        return "--help"
    return plain + equals + value if plain in FLAGS else word


def _flags_and_words(argv: list[str]) -> tuple[dict[str, str], list[str]]:
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    for name, flag in FLAGS.items():
        # A switch and its opposite share a place, so that the last one given wins.
        place = name.replace("--no-", "--")
        if flag.value:
            parser.add_argument(name, dest=place)
        else:
            parser.add_argument(name, dest=place, action="store_const", const=name)
    try:
        values, words = parser.parse_known_args(argv)
    except argparse.ArgumentError as error:
        name = str(error.argument_name)
        if FLAGS[name].value:
            raise Refusal(tr("{flag} needs a value.", flag=name), help_for(name)) from None
        raise Refusal(tr("{flag} takes no value.", flag=name)) from None
    return {name: value for name, value in vars(values).items() if value is not None}, words


def _subcommand(word: str) -> Subcommand:
    name = folded(word).strip()
    words = find(name, _NAMED) if name else ""
    if words is None:
        raise _stray(word)
    return SUBCOMMANDS[words]


def _stray(word: str) -> Refusal:
    guess = nearest(folded(quoted(word)), [*FLAGS, *_NAMED])
    advice = tr("Did you mean {guess}?", guess=shown(guess)) if guess else tr("See ludo --help.")
    return Refusal(tr("{word} is not a flag or a subcommand here.", word=quoted(word)), advice)
