"""The whole menu, as one tree. Each entry is a function that gives the items that apply now."""

from collections.abc import Iterator, Sequence
from functools import partial

from ludo_access.dialog.commands import (
    coaching,
    daily,
    friends,
    games,
    helping,
    invitation_codes,
    ladder,
    new_game,
    new_game_menu,
    people,
    playing,
    practicing,
    questions,
    seats,
    settings,
    talking,
    waiting,
)
from ludo_access.dialog.commands.playing import is_choice, is_over, is_to_roll, is_unfinished
from ludo_access.dialog.commands.registry import bare
from ludo_access.dialog.context import Context
from ludo_access.dialog.responses import (
    Action,
    Condition,
    MenuItem,
    MenuProvider,
    Then,
    replacing_the_game,
)
from ludo_access.language import mark, tr
from ludo_access.settings.setting_types import SettingGroup

_LONGEST_TOP = 9


def _always(_context: Context) -> bool:
    return True


def item(
    label: str, action: Action, when: Condition = _always, then: Then = Then.CLOSE
) -> MenuProvider:
    return lambda context: [MenuItem(tr(label), action, then)] if when(context) else []


question = partial(item, then=Then.ASK_AGAIN)  # It is likely to be wanted again.
adjustment = partial(item, then=Then.STAY)  # Its list stays open.


def sublist(label: str, opens: MenuProvider, when: Condition = _always) -> MenuProvider:
    """An item whose list is made only when it is opened."""
    return lambda context: [MenuItem(tr(label), opens=opens)] if when(context) else []


class Submenu:
    """An item that opens more of the tree. It is left out while that has no items."""

    def __init__(self, label: str, *entries: MenuProvider, title: str = "") -> None:
        self.label, self.entries, self._title = label, entries, title

    def __call__(self, context: Context) -> list[MenuItem]:
        if not any(entry(context) for entry in self.entries):
            return []
        title = tr(self._title) if self._title else ""
        return [MenuItem(tr(self.label), opens=partial(_items_of, self.entries), title=title)]


def _elsewhere(entry: MenuProvider) -> MenuProvider:
    """An entry that has no place at a table with friends."""
    return lambda context: [] if talking.is_heard(context) else entry(context)


def _is_at_a_table(context: Context) -> bool:
    return context.open_games.sitting is not None


def _settings(group: SettingGroup) -> MenuProvider:
    return partial(settings.setting_items, group)


# The top list is what is wanted now, then the question that was asked last, and then the rest.
NOW: Sequence[MenuProvider] = (
    friends.arrived_friend_items,
    item(mark("Take my seat back"), waiting.come_back, waiting.is_away),
    item(mark("Start"), bare("start"), waiting.can_start),
    item(mark("Meet the puppy, on the ladder"), ladder.CLIMB, ladder.is_recommended),
    item(mark("Danger"), bare("danger"), lambda context: context.mode.guidance.asks_danger),
    item(mark("Roll the die"), bare("roll"), is_to_roll),
    item(mark("Go on with the review"), practicing.go_on, practicing.is_answered),
    item(mark("Chances in 100"), partial(coaching.give_hint, more=True), practicing.is_answered),
    lambda context: [] if practicing.is_answered(context) else playing.move_items(context),
    friends.seated_friend_items,
    adjustment(mark("Hear the code slowly"), bare("code"), invitation_codes.is_inviting),
    item(mark("Play again"), replacing_the_game(bare("rematch")), new_game.can_play_again),
    item(mark("Whose turn"), bare("turn"), questions.is_a_friends_turn),
    item(mark("Play my own game meanwhile"), friends.play_meanwhile, friends.is_waiting),
    playing.way_out_items,
    item(mark("Tutorial"), bare("tutorial"), playing.is_new_before_a_roll),
    item(mark("Hint"), bare("hint"), lambda c: is_choice(c) and not practicing.is_answered(c)),
    Submenu(mark("Say something"), talking.phrase_items, title=mark("What to say")),
    item(mark("Say goodbye"), talking.say_goodbye, _is_at_a_table),
    waiting.nudge_items,
    seats.dropped_friend_items,
    question(mark("Latest messages"), bare("chat"), talking.can_talk),
    _elsewhere(
        item(
            mark("Today's daily game"),
            replacing_the_game(bare("daily")),
            daily.is_todays_game_offered,
        )
    ),
    friends.latest_friend_items,
    item(
        mark("Copy, to send"),
        bare("copy"),
        lambda context: bool(invitation_codes.text_to_copy(context)),
    ),
    ladder.next_rung_items,
    _elsewhere(item(mark("Play on for the other places"), bare("continue"), new_game.can_play_on)),
    item(mark("Review"), bare("review"), is_over),
    item(mark("Skip this one"), practicing.go_on, practicing.is_unanswered),
    _elsewhere(item(mark("Play on from here"), practicing.PLAY_ON, practicing.is_answered)),
    _elsewhere(sublist(mark("Retry a moment"), practicing.moment_items, practicing.has_moments)),
)
ASKING_AND_HEARING: Sequence[MenuProvider] = (
    Submenu(
        mark("Questions"),
        question(mark("Moves and their risks"), bare("moves"), is_choice),
        question(mark("Board"), bare("board")),
        question(mark("My pieces"), bare("pieces")),
        sublist(mark("Other pieces"), questions.other_player_items),
        sublist(mark("One piece"), questions.piece_items),
        question(mark("Danger"), bare("danger")),
        question(mark("Targets"), bare("targets")),
        question(mark("Score"), bare("score")),
        question(mark("Repeat the last reply"), bare("repeat")),
        Submenu(
            mark("Past play and rules"),
            question(mark("Safe squares"), bare("safe")),
            question(mark("Whose turn"), bare("turn")),
            question(mark("Recent rolls"), bare("rolls")),
            question(mark("Last play"), bare("last")),
            question(mark("Last five plays"), partial(questions.last_plays, 5)),
            question(mark("Last round in full"), bare("details")),
            question(mark("Rules of this game"), bare("rules")),
        ),
    ),
    Submenu(
        mark("Voice and sounds"),
        adjustment(mark("Speed and volume now"), settings.rate_and_volume),
        adjustment(mark("Slower"), bare("slower")),
        adjustment(mark("Faster"), bare("faster")),
        adjustment(mark("Louder"), bare("louder")),
        adjustment(mark("Quieter"), bare("quieter")),
        _settings(SettingGroup.AUDIO),
        Submenu(
            mark("Try out and check"),
            adjustment(mark("List the voices"), bare("voices")),
            _settings(SettingGroup.FINE_AUDIO),
            adjustment(mark("Hear every cue"), bare("sounds")),
            adjustment(mark("Check for faults"), bare("doctor")),
        ),
    ),
)
# These stay in the top list, however many moves there are.
FOR_A_NEWCOMER: Sequence[MenuProvider] = (
    item(mark("Tutorial"), bare("tutorial"), playing.is_new_after_a_roll),
    adjustment(mark("Slower"), bare("slower"), playing.is_first_hearing),
)
HELP = Submenu(mark("Help"), helping.help_items, item(mark("Tutorial"), bare("tutorial")))
# What the top list has no room for goes under More.
IF_THERE_IS_ROOM: Sequence[MenuProvider] = (
    adjustment(mark("Faster"), bare("faster"), playing.is_first_hearing),
    item(mark("Meet the puppy, on the ladder"), ladder.CLIMB, ladder.is_first_game_heard),
    Submenu(
        mark("New game"),
        item(mark("Short game"), replacing_the_game(new_game.short_game)),
        item(mark("Short game with a distant friend"), friends.short_game_for_two),
        item(mark("Join with a code"), bare("join")),
        item(mark("Daily game"), replacing_the_game(bare("daily"))),
        sublist(mark("Choose players and rules"), new_game_menu.lengths),
        item(mark("Start over at this table"), replacing_the_game(bare("rematch")), is_unfinished),
        friends.friend_items,
        sublist(mark("Invite a distant friend"), friends.table_items),
    ),
    item(mark("Back to your earlier game"), replacing_the_game(games.go_back), games.has_earlier),
    seats.absent_items,
    ladder.ladder_items,
    HELP,
)
MORE: Sequence[MenuProvider] = (
    HELP,
    Submenu(
        mark("Coach"),
        question(mark("Rate every move"), partial(coaching.give_hint, more=True), is_choice),
        question(mark("Why the computer moved"), bare("why")),
        sublist(mark("Why one color moved"), coaching.why_items, coaching.has_several_computers),
        question(mark("Rolls to hope for"), bare("whatif"), is_to_roll),
        sublist(mark("What one roll would do"), coaching.face_items, is_unfinished),
        question(mark("Odds"), bare("odds")),
        item(mark("Review"), bare("review")),
        item(mark("Puzzle"), bare("puzzle"), lambda context: not playing.is_puzzle(context)),
    ),
    Submenu(
        mark("Games and stats"),
        question(mark("List of saved games"), bare("games")),
        sublist(mark("Resume a saved game"), games.resumable_items),
        question(mark("Stats"), bare("stats")),
        question(mark("Dice counts"), bare("dice")),
        sublist(mark("Review a saved game"), practicing.reviewable_items),
        Submenu(
            mark("People"),
            question(mark("List of people"), bare("people")),
            sublist(mark("Rename a person"), people.rename_items, people.anyone_is_known),
            sublist(mark("Remove a person"), people.remove_items, people.anyone_is_known),
            sublist(mark("One person's record"), games.record_items, people.anyone_is_known),
        ),
        item(mark("Clear stats"), games.ask_to_reset),
    ),
    Submenu(
        mark("Settings"),
        _settings(SettingGroup.PLAY),
        Submenu(
            mark("Screen"),
            question(mark("Draw the board"), bare("draw")),
            _settings(SettingGroup.SCREEN),
        ),
        Submenu(mark("Keys"), _settings(SettingGroup.KEYS)),
    ),
    item(mark("Undo my last choice"), playing.ask_to_undo, playing.can_undo),
    item(mark("Give up"), bare("resign"), playing.can_resign),
    Submenu(mark("Someone has to leave"), seats.leaver_items),
    Submenu(
        mark("At this table"),
        question(mark("Who is here"), bare("connected"), talking.is_heard),
        item(mark("Step away"), waiting.step_away, waiting.can_step_away),
        item(mark("Start over"), bare("rematch"), lambda c: _is_at_a_table(c) and is_unfinished(c)),
        adjustment(mark("Hear the code slowly"), bare("code"), invitation_codes.has_late_codes),
        talking.mute_items,
        item(mark("Leave the table"), talking.ask_to_leave, _is_at_a_table),
    ),
    item(mark("Quit"), playing.ask_to_quit),
)
# Always the last of the top list, to be found without understanding the rest.
LANGUAGE = _settings(SettingGroup.LANGUAGE)


def top_list(context: Context, asked_last: list[MenuItem]) -> list[MenuItem]:
    first = [*_items_of(NOW, context), *asked_last, *_items_of(ASKING_AND_HEARING, context)]
    kept, last = _items_of(FOR_A_NEWCOMER, context), _items_of(IF_THERE_IS_ROOM, context)
    if talking.is_heard(context):  # Other games and the tutorial can wait.
        kept, last = [], _items_of((seats.absent_items, HELP), context)
    language = LANGUAGE(context)
    room = _LONGEST_TOP - len(kept) - len(language) - 1
    more = MenuItem(tr("More"), opens=partial(_more, [*first, *last][room:]))
    return [*first[:room], *kept, *last[: max(room - len(first), 0)], more, *language]


def friends_shortcuts(context: Context) -> list[str]:
    """The label of the item that a player with a mouse most needs, among friends."""
    if arrived := friends.arrived_friend_items(context):
        return [arrived[0].label]
    if waiting.is_away(context):
        return [tr("Take my seat back")]
    if waiting.can_start(context):
        return [tr("Start")]
    if invitation_codes.is_inviting(context):
        return [tr("Copy, to send")]
    return [tr("Say something")] if talking.can_talk(context) else []


def _more(left_over: list[MenuItem], context: Context) -> list[MenuItem]:
    """The More list. Lists come first, as they are harmless."""
    others = [each for each in left_over if each.label != tr(HELP.label)]
    return sorted([*_items_of(MORE, context), *others], key=lambda each: each.opens is None)


def every_item(context: Context) -> Iterator[MenuItem]:
    """The items at every depth of the tree, any of whose labels the player may say."""
    entries = [*NOW, *ASKING_AND_HEARING, *FOR_A_NEWCOMER, *IF_THERE_IS_ROOM, *MORE, LANGUAGE]
    for entry in entries:
        yield from entry(context)
        if isinstance(entry, Submenu):
            entries += entry.entries


def _items_of(entries: Sequence[MenuProvider], context: Context) -> list[MenuItem]:
    return [each for entry in entries for each in entry(context)]
