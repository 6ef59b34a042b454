"""Checks the state that a friend sends against the rules, before any of it is kept."""

import re

from ludo_access.ai.levels import SEATABLE
from ludo_access.engine.position import Position
from ludo_access.friends.games import replayed
from ludo_access.friends.messages import CHAT_LIMIT, BadMessageError, Presence, State
from ludo_access.friends.tables import Chat, SharedTable, merge
from ludo_access.game.people import NAME_LIMIT

_NUMBER = re.compile("0|[1-9][0-9]{0,19}")
_MOST_GAMES = 100_000
_LATEST_SECOND = 2**33  # Past the year 2200, and still a date on every system.


def merged(ours: SharedTable, state: State, may_restore: bool, given_up: int) -> SharedTable:
    """Merge a friend's state into our table, or raise a BadMessageError.

    A friend may only add their own moves and messages, unless `may_restore` says that this copy may
    have lost some that they can give back. Then anything legal is taken. `given_up` is the number
    of a game that they may end in our name.
    """
    theirs, is_from_host = state.table, state.sender == ours.host
    _require(_setting(theirs) == _setting(ours), "another table")
    result = merge(theirs, ours) if is_from_host else merge(ours, theirs)
    new_games = [(game, True) for game in theirs.finished - ours.finished]
    if result.playing and result.playing != ours.playing:
        new_games.append((result.playing, False))
    for shared, is_over in new_games:
        try:
            game = replayed(ours, shared)
        except ValueError as error:
            raise BadMessageError("against the rules") from error
        _require(game.is_over == is_over, "not the game's end")
        known = ours.game(shared.number)
        if may_restore or (not known and shared.number < ours.games_begun - 1):
            continue  # Or its last move crossed the start of another game.
        _require(game.resigned_by != state.receiver or shared.number == given_up, "not given up")
        added = game.plays[shared.plays_in_common(known) if known else 0 :]
        if is_from_host:
            ours_now = [play for play in added if play.before.seat == state.receiver]
            _require(all(play.level or len(play.options) < 2 for play in ours_now), "our choice")
        else:
            _require(known is not None and shared.extends(known), "not the game in play")
            _require(all(p.before.seat == state.sender and not p.level for p in added), "its seat")
    if not may_restore:
        _check_authority(ours, result, state)
    return result


def check_state(state: State) -> None:
    """Refuse a table that no copy could hold, whatever this one holds."""
    table, seats = state.table, range(len(state.table.members))
    try:
        start = Position.parse(table.start)
    except ValueError as error:
        raise BadMessageError("no position") from error
    opening = Position.opening(len(start.steps), len(start.steps[0]), start.rules)
    _require(start == opening.fresh_turn(start.seat), "no opening")
    _require(len(seats) == len(start.steps) and bool(_NUMBER.fullmatch(table.id)), "no table")
    for member in table.members:
        _require(member.level in ("", *SEATABLE), "no level")
        check_person(member.id or "0", member.name)
    ends = {state.sender, state.receiver}
    _require(len(ends) == 2 and table.host in ends and ends <= {*seats}, "not between members")
    _require(not any(table.members[seat].level for seat in ends), "a computer's seat")
    _require(0 <= table.games_begun <= _MOST_GAMES, "too many games")
    _require(0 <= table.used_at < _LATEST_SECOND, "no time")
    for game in [*table.finished, *([table.playing] if table.playing else [])]:
        _require(0 <= game.number < table.games_begun, "no such game")
        _require(game.late == tuple(seat for seat in seats if seat in game.late), "no such seats")
    for message in table.chat:
        _require(bool(message.text.strip()) and len(message.text) <= CHAT_LIMIT, "no message")
        _require(message.heard_by | {message.seat} <= {*seats}, "no such seats")
        _require(0 <= message.at < 1000 * _LATEST_SECOND, "no time")


def check_person(member_id: str, name: str) -> None:
    _require(bool(_NUMBER.fullmatch(member_id)) and len(name) <= NAME_LIMIT, "nobody")


def check_presence(presence: Presence) -> None:
    check_person("0", presence.name)
    _require(all(each.stand_in in ("", *SEATABLE) for each in presence.statuses), "no level")


def _check_authority(ours: SharedTable, result: SharedTable, state: State) -> None:
    authors = {message.seat for message in new_messages(ours, result)}
    if state.sender == ours.host:
        _require(state.receiver not in authors, "our message")
    else:
        _require(authors <= {state.sender}, "another's message")
        _require(result.outline == ours.outline, "the host's to change")


def new_messages(before: SharedTable, after: SharedTable) -> set[Chat]:
    if before.chat == after.chat:
        return set()
    return {each.unheard for each in after.chat} - {each.unheard for each in before.chat}


def _setting(table: SharedTable) -> object:
    """What never changes about a table."""
    return table.id, table.start, table.quick, table.host, [each.level for each in table.members]


def _require(condition: bool, fault: str) -> None:
    if not condition:
        raise BadMessageError(fault)
