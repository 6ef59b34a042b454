"""Runs launches of whichever release is first on the path, with repeatable dice.

Standard input has JSON: the first seed, and a list of launches, each with its arguments and the
lines to type. Standard output gets a JSON list of what each launch told.
"""

import io
import json
import sys
from contextlib import redirect_stderr, redirect_stdout, suppress
from itertools import count
from pkgutil import walk_packages

from tests.support.program import answer_to

PLAY_OUT, PLAY_ONE = "(play to the end)", "(roll or move)"


class Player(io.StringIO):
    def __init__(self, typed, told):
        super().__init__()
        self._lines, self._told = self._answers(typed), told

    def readline(self, *_):
        return next(self._lines, "")

    def _answers(self, typed):
        for line in typed:
            if line not in (PLAY_OUT, PLAY_ONE):
                yield f"{line}\n"
                continue
            for _ in range(3000 if line == PLAY_OUT else 1):
                # The first release asks "Ann, piece 1 or 2:".
                told = self._told.getvalue()[-3000:].replace(", piece ", ",\nPiece ")
                yield f"{answer_to(told)}\n"


def fix_the_dice(first_seed):
    import ludo_access

    seeds = count(first_seed)
    for module in walk_packages(ludo_access.__path__, "ludo_access."):
        source = module.module_finder.find_spec(module.name).loader.get_source(module.name)
        if "random_seed" in source:
            __import__(module.name)
            sys.modules[module.name].random_seed = seeds.__next__


def launch(arguments, typed):
    from ludo_access.cli import main

    told = io.StringIO()
    sys.stdin = Player(typed, told)
    with redirect_stdout(told), redirect_stderr(told), suppress(SystemExit):
        main(arguments)
    return told.getvalue()


if __name__ == "__main__":
    first_seed, launches = json.load(sys.stdin)
    fix_the_dice(first_seed)
    print(json.dumps([launch(*each) for each in launches]))
