"""A review stands in front of a table with friends, and the table goes on."""

from ludo_access.coach.review import review
from ludo_access.dialog.inputs import Press
from ludo_access.narration.announcement import Cue

DOWN_AND_ENTER = Press.NEXT_ITEM, Press.CHOOSE


def test_a_review_between_games_keeps_the_friends(wire, pair):
    wire.play()
    reviewer, other = pair if review(pair[0].game, 0).mistakes else reversed(pair)
    game = reviewer.game
    reviewer("review", *DOWN_AND_ENTER)
    assert reviewer.game.pending
    other("say well played", "rematch")
    assert "well played" in reviewer.news()
    for _ in range(2 * len(review(game, game.local_seats[0]).mistakes)):
        reviewer(*DOWN_AND_ENTER)
    assert reviewer.game is game
    wire.play_again(reviewer)
    wire.play()
    assert reviewer.people == other.people == {"Ann": 2, "Ben": 2}


def test_whoever_reviews_during_a_game_hears_when_it_is_their_turn(wire, pair):
    ann, ben = pair
    wire.play(until=lambda: ben.is_to_act and review(ann.game, 0).mistakes)
    game = ann.game
    moment = ann("review", "yes") and ann.game
    cues = []
    while ben.is_to_act:
        ben.act()
        while wire.ready:
            (end := wire.ready[0]).deliver()
            cues += ann.talk.cues if end.copy is ann else []
    assert ann.game is moment is not game and cues.count(Cue.YOUR_TURN) == 1
    ann("cancel")
    wire.play()
    assert game.is_over and ann.results[0][:4] == ben.results[0][:4]
