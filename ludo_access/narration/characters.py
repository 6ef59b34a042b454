"""The rivals as characters: what each is called, how it is introduced, and all that it says."""

from typing import NamedTuple

from ludo_access.language import mark, noun

Sayings = tuple[str, ...]  # Used in turn.


class Character(NamedTuple):
    name: str
    introduction: str
    score: str  # After a greeting. {mine} is its own wins, and {yours} the player's.
    when_ahead: Sayings
    when_behind: Sayings
    when_level: Sayings
    on_capturing: Sayings
    on_being_captured: Sayings
    on_near_miss: Sayings  # It lands one square from a piece that it could have captured.
    on_long_wait: Sayings  # The player cannot enter, turn after turn.
    on_winning: Sayings
    on_losing: Sayings
    farewell: str  # The player moves up the ladder.


CHARACTERS = {
    "puppy": Character(
        # Translators: a rival as a player. Give it the same forms as a color.
        name=mark("the puppy"),
        introduction=mark("The puppy wanders, and captures only when it must."),
        score=mark("I have won {mine}, and you have won {yours}!"),
        when_ahead=(
            mark("You came back! Hooray!"),
            mark("Am I really winning?"),
            mark("I told all the other dogs!"),
            mark("You can win this one, if you like."),
        ),
        when_behind=(
            mark("I practiced! A bit."),
            mark("I waited by the door for you!"),
            mark("Today I won't chew the die."),
        ),
        when_level=(mark("We are the same! Like twins!"), mark("A tie! Can I fetch it?")),
        on_capturing=(
            mark("Oops! Was that yours?"),
            mark("I only wanted a sniff!"),
            mark("Sorry! That was my tail."),
        ),
        on_being_captured=(
            mark("Ooh, back to the start! Fun!"),
            mark("Is this tag? I love tag!"),
            mark("Back to my basket, then."),
        ),
        on_near_miss=(
            mark("Hello! I am right next to you!"),
            mark("I nearly trod on you!"),
            mark("That tickled my whiskers!"),
        ),
        on_long_wait=(mark("Come out and play!"), mark("Shall I scratch at the door for you?")),
        on_winning=(
            mark("I won? I won! Again!"),
            mark("Do I get a biscuit now?"),
            mark("How did I do that?"),
            mark("Don't be sad. Have my ball."),
            mark("My tail won't stop!"),
        ),
        on_losing=(
            mark("You won! Can we play again?"),
            mark("Is it over? That was the best!"),
            mark("You are so clever! Woof!"),
            mark("I was watching a butterfly."),
        ),
        farewell=mark("Bye! Come and throw my ball some day!"),
    ),
    "hare": Character(
        name=mark("the hare"),
        introduction=mark("The hare races its leading piece, and never looks back."),
        score=mark("My wins, {mine}. Yours, {yours}."),
        when_ahead=(
            mark("There you are. I have been here for ages."),
            mark("Try to keep up this time."),
            mark("Quick, quick! I have places to be."),
            mark("Back for another look at my tail?"),
        ),
        when_behind=(
            mark("That was just my warm-up."),
            mark("No naps today."),
            mark("New shoes. You have no chance."),
        ),
        when_level=(mark("Neck and neck. Not for long!"), mark("A dead heat? On your marks!")),
        on_capturing=(
            mark("Out of my way!"),
            mark("Coming through!"),
            mark("Was that a bump in the road?"),
        ),
        on_being_captured=(
            mark("But I was so far ahead!"),
            mark("Hey! Who put that there?"),
            mark("Fine. I like an extra lap."),
        ),
        on_near_miss=(
            mark("Feel that breeze? That was me."),
            mark("By a whisker!"),
            mark("One hop off!"),
        ),
        on_long_wait=(mark("Still tying your laces?"), mark("The race has started, you know.")),
        on_winning=(
            mark("Told you I was quick."),
            mark("First! As usual."),
            mark("And not even out of breath."),
            mark("Somebody tell the tortoise!"),
            mark("Did you blink? You missed it."),
        ),
        on_losing=(
            mark("I only stopped for a nap."),
            mark("The track was muddy."),
            mark("Not again! Don't tell the tortoise."),
            mark("All right, you are quick."),
        ),
        farewell=mark("Off you go. Mind the tortoise: I didn't."),
    ),
    "tortoise": Character(
        name=mark("the tortoise"),
        introduction=mark("The tortoise keeps to shelter, and takes no risks."),
        score=mark("I make it {mine} in my favor, and {yours} in yours."),
        when_ahead=(
            mark("Ah, you again. Do sit down."),
            mark("No hurry. There never is."),
            mark("I have put the kettle on."),
            mark("I set out yesterday, to be on time."),
        ),
        when_behind=(
            mark("I have been behind before."),
            mark("I have a hundred years to catch up."),
            mark("I have been thinking. Slowly."),
        ),
        when_level=(mark("All square. How restful."), mark("Side by side, like old friends.")),
        on_capturing=(
            mark("Pardon me. You were in my path."),
            mark("Oh dear. I am slow to stop, too."),
            mark("A rest will do you good."),
        ),
        on_being_captured=(
            mark("I should have stayed in my shell."),
            mark("And it took me so long to get there."),
            mark("Never mind. I know the way."),
        ),
        on_near_miss=(
            mark("Good day, neighbor."),
            mark("Goodness, that was close."),
            mark("We nearly bumped shells."),
        ),
        on_long_wait=(mark("Patience. The door will open."), mark("I once waited a whole winter.")),
        on_winning=(
            mark("Slow and steady."),
            mark("Oh, am I there already?"),
            mark("One step, and then another."),
            mark("That calls for a lettuce leaf."),
            mark("Thank you for the walk."),
        ),
        on_losing=(
            mark("Well played. I shall get there too."),
            mark("You go ahead. I like the view."),
            mark("So fast, the young ones."),
            mark("I shall sleep on that. Until spring."),
        ),
        farewell=mark("Go safely. The fox bites."),
    ),
    "fox": Character(
        name=mark("the fox"),
        introduction=mark("The fox gives chase, and captures whenever it can."),
        score=mark("I have taken {mine}, and you have taken {yours}."),
        when_ahead=(
            mark("Back for more?"),
            mark("I knew your scent at once."),
            mark("Just in time for dinner."),
            mark("My favorite quarry."),
        ),
        when_behind=(
            mark("I have been studying your tracks."),
            mark("A hungry fox hunts best."),
            mark("I have a new trick for you."),
        ),
        when_level=(mark("Even. I dislike even."), mark("Who is hunting whom?")),
        on_capturing=(mark("Got you."), mark("You never heard me coming."), mark("Delicious.")),
        on_being_captured=(
            mark("Clever. I will remember that."),
            mark("My own trick! How rude."),
            mark("Mind the tail!"),
        ),
        on_near_miss=(
            mark("So near I could taste it."),
            mark("Lucky. Don't get used to it."),
            mark("Just a mouthful of air."),
        ),
        on_long_wait=(mark("Come out. I won't bite."), mark("Hiding from me? Very wise.")),
        on_winning=(
            mark("A fine hunt."),
            mark("Nothing personal."),
            mark("You ran well. I ran better."),
            mark("Same time tomorrow?"),
            mark("And so to my den."),
        ),
        on_losing=(
            mark("Outfoxed! This time."),
            mark("Those grapes were sour anyway."),
            mark("Are you part fox?"),
            mark("The one that got away."),
        ),
        farewell=mark("Go on, then. Even I can't fool the owl."),
    ),
    "owl": Character(
        name=mark("the owl"),
        introduction=mark("The owl weighs every move, and seldom errs."),
        score=mark("My book shows {mine} on my side, and {yours} on yours."),
        when_ahead=(
            mark("Welcome. The lesson continues."),
            mark("Persistence is half of wisdom."),
            mark("I was expecting you."),
            mark("Let us see what you have learned."),
        ),
        when_behind=(
            mark("You have kept me awake all day."),
            mark("I have checked my sums twice."),
            mark("Today I am the pupil."),
        ),
        when_level=(mark("The scales are balanced."), mark("A meeting of equals.")),
        on_capturing=(
            mark("I had been watching that one."),
            mark("Owls fly without a sound."),
            mark("Always look behind you. I do."),
        ),
        on_being_captured=(
            mark("A risk I chose to take."),
            mark("That ruffled my feathers."),
            mark("Noted, in red ink."),
        ),
        on_near_miss=(
            mark("Off by one. The die cannot count."),
            mark("That was the shadow of my wing."),
            mark("A feather's breadth."),
        ),
        on_long_wait=(
            mark("The die has no memory. Take heart."),
            mark("Even the longest night ends."),
        ),
        on_winning=(
            mark("A good game. Study it."),
            mark("As I had calculated."),
            mark("You made me think. Thank you."),
            mark("The dice helped. They often do."),
            mark("Here ends the lesson."),
        ),
        on_losing=(
            mark("Wisely played. I bow to you."),
            mark("That was not in my books."),
            mark("Who taught you that? Who?"),
            mark("I shall think about this all night."),
        ),
        farewell=mark("I have no more to teach. Next, I bring friends."),
    ),
}


def name_of(level: str) -> str:
    """The name of any computer: "the fox", or "classic"."""
    return noun(CHARACTERS[level].name if level in CHARACTERS else level)
