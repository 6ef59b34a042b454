"""One launch, from its command line to its exit status."""

import errno
import os
import sys
from collections.abc import Sequence

from ludo_access.cli import parsing, wiring
from ludo_access.cli.call import CommandLine
from ludo_access.cli.subcommands import Subcommand
from ludo_access.language import tr, using_language
from ludo_access.narration.announcement import as_text, line, lines
from ludo_access.reading.refusal import Failure, Refusal
from ludo_access.storage.database import data_file
from ludo_access.storage.settings import stored_language

FAILED, WRONG_CALL, INTERRUPTED = 1, 2, 130


def launch(argv: Sequence[str]) -> int:
    with using_language(parsing.language_of(argv) or stored_language(data_file())):
        try:
            _run(*parsing.parse(argv))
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


def _run(subcommand: Subcommand, command_line: CommandLine) -> None:
    if "--help" in command_line.flags:
        wiring.report(command_line, parsing.usage(subcommand))
    elif "--version" in command_line.flags:
        from importlib.metadata import version

        wiring.report(command_line, lines(f"Ludo Access {version('ludo-access')}"))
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
