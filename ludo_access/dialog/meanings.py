"""What people ask for in their own words: each meaning, with example sentences."""

from typing import NamedTuple

from ludo_access.language import mark


class Meaning(NamedTuple):
    line: str  # Says it plainly. Its fields are filled from what was said.
    offer: str  # Follows "Did you mean". A move has none: it is offered by its piece.
    examples: str


# Translators: a message that starts with "examples:" lists sentences, parted by |, that a line is
# compared with. Write your own, as varied as real talk. Any color, or the puppy, stands for any
# player, any other animal for a rival who is not at the table, and 1 to 4 for any piece.
# These ask nothing of the game, or nothing that it can do.
ASIDES = mark(
    "examples: just the one thanks | two sugars please | I'll be there in three minutes | "
    "hang on a second | one moment | put the kettle on | someone's at the door | "
    "dinner is ready | a cup of tea would be nice | no milk | the phone is ringing | "
    "have you fed the cat | get down off the sofa | where are my glasses | what time is it | "
    "it's four o'clock | she is three years old | I'm talking to the computer | "
    "not you, I'm playing a game | move over, move your feet | a bread roll with cheese | "
    "turn the television down | shut the window | it's raining | coming, mum | "
    "did you do your homework | I'll call you back later | the bus was late | pass the biscuits | "
    "a piece of cake | two slices of pizza | take the bins out | in the kitchen drawer | "
    "we need eggs from the shop | go to bed | the doctor's appointment is on Tuesday | wait | "
    "hmm, let me think | oh dear | ha ha | well done | don't roll yet | don't move anything | "
    "play with two dice | play some music | tell me a joke | what's the weather | "
    "can we play chess or cards | change my color | six players | make the board bigger | hello | "
    "yes | no | hi there | fine | I need the toilet | I need a break | wow | yay | nice | good | "
    "great | damn | lucky | boring | so close | good game | I won | seriously | really | "
    "be quiet you two | take care | what a lovely goal"
)
MEANINGS = (
    Meaning(
        "roll",
        mark("roll the die"),
        mark(
            "examples: roll the dice | throw it for me | give it a roll | let's have a throw | "
            "come on six | give me a six | roll away | chuck the dice | shake the dice | "
            "here we go, roll them | roll again | another throw | spin it | my go, rolling now | "
            "fingers crossed, roll | let's see what the dice have for me"
        ),
    ),
    Meaning(
        "move {number}",
        "",
        mark(
            "examples: piece two I guess | move number three | let's go with two | "
            "I'll take one | maybe four | two, no wait, three | not one, two | "
            "actually make it three | four then | I think two | go on then, piece one | "
            "do three instead | I'd like to move the second | just move the first | "
            "use token four | two is fine | probably three | I meant piece two | play the third | "
            "I pick four | it has to be one | scratch that, two | one it is | try number one | "
            "push piece three along | I was going to say one, but two | I'm going with four | "
            "bring my third piece forward | ok three | she wants the second one | "
            "we're doing two | four I should think | the first if you would | "
            "I'll chance it with three | push piece three forward"
        ),
    ),
    Meaning(
        "capture it",
        "",
        mark(
            "examples: take the puppy | capture yellow | capture it | get him | knock him off | "
            "send him home | send it back to the start | hit the puppy | kill the yellow piece | "
            "eat him | the one that captures | whichever takes the puppy | land on him | "
            "bump him off | do the capture | go for the kill | get the puppy | attack | "
            "take him out | grab that yellow | I want to catch him | smash him | "
            "sorry puppy, I'm sending you back | stomp on him | bump yellow back to the start | "
            "get my own back on him | knock the yellow one off | kill the puppy | "
            "go on then, capture it | I'll have that yellow fellow | take it"
        ),
    ),
    Meaning(
        "reach the goal",
        "",
        mark(
            "examples: the goal | put it in the goal | go to the goal | get it home | "
            "take it home | bring that one home | the one that finishes | finish it | score it | "
            "whichever reaches the goal | into the goal | the one that gets home | "
            "get one over the line | the one that is nearly there | to the finish | walk it in | "
            "run the leader in | take him home"
        ),
    ),
    Meaning(
        "enter",
        "",
        mark(
            "examples: enter | bring a new one out | get one out of the yard | "
            "get another piece on the board | bring out a fresh piece | the one in the yard | "
            "put a new piece on | start a new piece | the one that is waiting | "
            "come out of base | the one that enters | take one out | get another guy out | "
            "bring in the last piece | the new one | the one that hasn't started yet | "
            "use that six and start a new one"
        ),
    ),
    Meaning(
        "the safe one",
        "",
        mark(
            "examples: put it on the star | the safe one | go to the star | play it safe | "
            "move to safety | the one that lands safe | get onto the safe square | "
            "whichever is safest | hide on the star | take the safe move | the star one | "
            "go somewhere safe | tuck it away safely | into the home column | star please"
        ),
    ),
    Meaning(
        "run away",
        "",
        mark(
            "examples: run away | escape | the one that escapes | get it out of danger | "
            "get away from him | save the one in danger | move the one being chased | "
            "rescue that piece | flee"
        ),
    ),
    Meaning(
        "the front one",
        "",
        mark(
            "examples: the front one | move the one in front | my leading piece | "
            "the one furthest ahead | the lead piece | push the front runner | "
            "the farthest along | the one nearest the goal | the one at the front"
        ),
    ),
    Meaning(
        "the back one",
        "",
        mark(
            "examples: the back one | move the one at the back | the rear piece | "
            "the one furthest behind | my last piece | the straggler | the one lagging behind | "
            "the trailing one | the one at the very back"
        ),
    ),
    Meaning(
        "undo",
        mark("take back your move"),
        mark(
            "examples: can I take that back | undo that | oops, wrong piece | "
            "I didn't mean to do that | go back a move | I made a mistake | put it back | "
            "I pressed the wrong key | reverse my last move | let me do that over | "
            "cancel my move | rewind | that's not what I wanted | I moved the wrong one | "
            "take it back | can I change my move | can I have a do over | "
            "scratch that last move | control z"
        ),
    ),
    Meaning(
        "resign",
        mark("give up this game"),
        mark(
            "examples: I give up | I resign | I surrender | you win, I can't catch up | "
            "I concede this game | forfeit | it's hopeless, I'm giving up | throw in the towel | "
            "call it a loss | no point going on | let the puppy have it | abandon this game | "
            "I give up, this is too hard"
        ),
    ),
    Meaning(
        "quit",
        mark("leave, with the game saved"),
        mark(
            "examples: I have to go now | goodbye | bye bye | that's enough for today | "
            "close the program | I'm done for now | I want to stop playing | get me out of here | "
            "turn it off | shut it down | exit the game | see you tomorrow | "
            "good night, I'm off to bed | quit the app | we'll finish later | close the game | "
            "gotta go | I need to go | I'm going home now"
        ),
    ),
    Meaning(
        "thanks",
        "",
        mark(
            "examples: thanks | thank you very much | thanks a lot | cheers | ta | "
            "much appreciated | that's kind of you | thank you dear | that was helpful | "
            "thx | you've been a great help"
        ),
    ),
    Meaning(
        "hint",
        mark("hear the best move"),
        mark(
            "examples: what should I do | which piece should I move | what's the best move | "
            "give me a hint | I don't know which to pick | what would you do | help me choose | "
            "any advice | which is better | you decide | I can't decide | what do you recommend | "
            "should I capture or go home | should I move one or two | I'm stuck | "
            "what do you reckon | tell me the smart play | any suggestions | "
            "give me a tip or a clue | is it better to take him | no idea what to play | "
            "which one do I go for | is that really my best bet | "
            "is it better to get him or go to the goal | I need a nudge | what's the play here | "
            "would I be a fool not to take him | which is the strongest | "
            "what would a good player do | should I bring one out, or is that dumb"
        ),
    ),
    Meaning(
        "hint more",
        mark("hear how good each move is"),
        mark(
            "examples: but why not piece one | why not the other one | what's wrong with two | "
            "why is that better | how good is each move | rate all my moves | compare the moves | "
            "why that piece and not three | how much worse is four | is two a bad move"
        ),
    ),
    Meaning(
        "moves",
        mark("hear your moves and their risks"),
        mark(
            "examples: what are my options | which pieces can I move | "
            "what can I do with this roll | which one is safer | what if I move piece one | "
            "what happens if I move two | tell me the choices again | "
            "what are the possible moves | where would three land | how risky is each | "
            "is it safe to move four | which is the least risky | list my legal moves | "
            "what does each one do | what can I do with a six | where would they end up | "
            "can I move two | what would piece one do | what would number two do | "
            "what can each of them do | suppose I brought four out | "
            "suppose I moved the fourth, what then | pros and cons of each | "
            "which of my men are able to go, and where to | "
            "if I go with the first, can anybody get it there | "
            "which pieces am I allowed to move | read out my choices | "
            "do I have any moves available | is it safe to take him | can I get one home | "
            "why can't I move three"
        ),
    ),
    Meaning(
        "pieces",
        mark("hear where your pieces are"),
        mark(
            "examples: where are my pieces | where am I | where have all my guys got to | "
            "I've lost track of my tokens | remind me where mine are | how many do I have out | "
            "how many are still in my yard | my positions | what squares am I on | "
            "how far have I got to go | tell me about my counters | whereabouts are my men | "
            "read out my pawns | where are my red ones | give me a rundown of mine | "
            "which squares am I on"
        ),
    ),
    Meaning(
        "pieces {color}",
        mark("hear where {who}'s pieces are"),
        mark(
            "examples: where is the puppy | where are green's pieces | "
            "how far is the puppy from finishing | how is green doing | where has yellow got to | "
            "how far has green got left | is the puppy nearly home | "
            "how many has yellow got out | what about blue | tell me yellow's positions | "
            "how close is green to the goal | what's the puppy up to | "
            "how many does green have home | show me the blue tokens | how far along is yellow | "
            "where are the green ones | how many squares does yellow still need | "
            "what squares is the yellow player on | where's the puppy sitting | "
            "green's pieces, where | how close is yellow to done | "
            "how much further has green got to go | what spaces does green occupy | "
            "yellow positions | are any of blue's tokens still in base"
        ),
    ),
    Meaning(
        "where {piece}",
        mark("hear where piece {number} is"),
        mark(
            "examples: where is piece one | where's my number two | how far along is three | "
            "what square is four on | how far is piece two from the goal | "
            "where did I leave my first piece | tell me about piece three | "
            "is four still in the yard | how many steps does one need | find my second token | "
            "where has three got to | what's the position of piece four | "
            "where's my fourth counter | is my third piece out yet | whereabouts is three | "
            "has token one reached home | where is piece two now | "
            "remind me where my second pawn is"
        ),
    ),
    Meaning(
        "danger",
        mark("hear who can capture you"),
        mark(
            "examples: am I in danger | can anyone capture me | is the puppy anywhere near me | "
            "is anybody behind me | am I about to get taken | is someone chasing me | "
            "could green get me | are any of mine threatened | should I be worried | am I safe | "
            "is he on my tail | will I be sent home | is anyone close to me | "
            "who is coming after me | am I at risk | can I get knocked off | "
            "is yellow catching up with me | is piece two exposed | anything creeping up on me | "
            "can they hit me | am I going to be eaten | which of my pieces are threatened | "
            "which of mine could get sent back | do I need to watch my back | "
            "can the puppy reach me | is he breathing down my neck | can somebody kill me | "
            "can I be captured | is there an opponent close behind me"
        ),
    ),
    Meaning(
        "targets",
        mark("hear what you can capture"),
        mark(
            "examples: can I capture anyone | who can I hit | is there anyone I can send home | "
            "can I take the puppy | is anybody in range | what do I need to catch green | "
            "anyone ahead of me to knock off | could I get yellow | "
            "am I close to taking someone | any targets | is there anything to eat | "
            "who is within reach | can I land on somebody | who is in front of me | "
            "can I get the puppy from here | have I a chance of taking one | "
            "is there a piece I can knock off | can I send anybody back to the start | "
            "any captures available | could I land on an opponent"
        ),
    ),
    Meaning(
        "safe",
        mark("hear where it is safe"),
        mark(
            "examples: where are the safe squares | which of my pieces are safe | "
            "where's the next star | how far to a safe spot | which squares are protected | "
            "where can I hide | am I on a star | where can't I be captured | any shelter nearby | "
            "which spaces have stars | which of mine can't be captured"
        ),
    ),
    Meaning(
        "score",
        mark("hear who leads"),
        mark(
            "examples: who is winning | what's the score | who's in the lead | how am I doing | "
            "am I ahead or behind | am I losing | what place am I in | how do things stand | "
            "how many has everyone got in the goal | is the puppy beating me | who's in front | "
            "am I last | give me the standings | who is closest to finishing | "
            "how's the game going | who's on top at the moment"
        ),
    ),
    Meaning(
        "odds",
        mark("hear your chance to win"),
        mark(
            "examples: what are my chances | can I still win | how likely am I to win | "
            "what are the odds | do I have a shot | is there any hope for me | "
            "am I going to win | what percent | who is the favorite | do I stand a chance | "
            "will I lose | probability of winning | do you think I can win"
        ),
    ),
    Meaning(
        "turn",
        mark("hear whose turn it is"),
        mark(
            "examples: whose turn is it | is it my go | is it me now | who's next | am I up | "
            "are you waiting for me | who plays now | is it green's turn | have I rolled yet | "
            "what are we waiting for | whose move | who is playing right now"
        ),
    ),
    Meaning(
        "seating",
        mark("hear who is playing"),
        mark(
            "examples: who am I playing against | who is my partner | what color am I | "
            "who is on my team | who else is playing | which color is the puppy | who am I with | "
            "how many players are there"
        ),
    ),
    Meaning(
        "board",
        mark("hear the whole board"),
        mark(
            "examples: describe the board | where is everybody | what does the board look like | "
            "tell me where everything is | give me the whole picture | read out all the pieces | "
            "where are all the others | an overview of the situation | "
            "run through everyone's positions | what's the layout | where are my opponents | "
            "the position of every piece"
        ),
    ),
    Meaning(
        "last",
        mark("hear the last play again"),
        mark(
            "examples: what just happened | what did I miss | what did the puppy do | "
            "what was the last move | I wasn't listening, what happened | "
            "what did green just play | did someone get captured | catch me up | "
            "what went on there | did he just take me | who moved what | I was away, fill me in | "
            "recap the last turn | what was that noise | what was green's move | "
            "how did I end up back there | did something happen to my piece | "
            "tell me what green did on her go | what has gone on | "
            "what did the computer just do | I dozed off, what went on"
        ),
    ),
    Meaning(
        "rolls",
        mark("hear the recent rolls"),
        mark(
            "examples: what did I roll | what were the last rolls | what did the puppy throw | "
            "what number came up | what did I get | was that a six | tell me the recent dice | "
            "what has everyone been rolling | what was on the die | read the dice history | "
            "what numbers have come up lately | remind me of my previous rolls"
        ),
    ),
    Meaning(
        "repeat",
        mark("hear that again"),
        mark(
            "examples: say that again | what did you say | I didn't catch that | pardon | "
            "come again | one more time | repeat that | I missed what you said | huh | "
            "I didn't hear you | sorry, what | run that by me again | read it again | "
            "repeat the last message | what | eh | sorry | say what"
        ),
    ),
    Meaning(
        "why",
        mark("hear why the computer moved so"),
        mark(
            "examples: why did the puppy do that | why did it move there | why did he take me | "
            "what was yellow thinking | why didn't it capture me | explain the computer's move | "
            "how come he went there | what was the reason for that move | "
            "why on earth would it play that piece | explain blue's reasoning | "
            "whatever possessed the puppy | what made blue play that way | "
            "why did the computer choose that"
        ),
    ),
    Meaning(
        "whatif",
        mark("hear which roll to hope for"),
        mark(
            "examples: what do I need to roll | what should I hope for | "
            "which number would be good | what roll do I want | what's the best thing to throw | "
            "what number am I after | what would be a lucky roll | which roll would be bad | "
            "what number should I be praying for | what's a good roll for me here"
        ),
    ),
    Meaning(
        "whatif {number}",
        mark("hear what a {number} would do"),
        mark(
            "examples: what if I roll a three | what would happen if I threw a five | "
            "suppose I get a two | if I rolled a four, what then | what if I get a six now"
        ),
    ),
    Meaning(
        "rules",
        mark("hear the rules"),
        mark(
            "examples: what are the rules | how do you play | how do I win | "
            "explain the game to me | I've never played, how does it work | "
            "do I need the exact number to finish | how do I get a piece out | what's the aim | "
            "am I allowed to pass | which house rules are on | remind me how this goes | "
            "do I have to move | do I need a six to get out"
        ),
    ),
    Meaning(
        "help",
        mark("hear how to use the game"),
        mark(
            "examples: I need help | what can I say | I'm lost | what do I press | "
            "how do I use this | I don't know what to type | which keys are there | "
            "I'm confused | what commands do you understand | can you help me | how do I roll | "
            "what am I supposed to do here | instructions | which button | "
            "what sort of things may I say | list the things I can say | open the help"
        ),
    ),
    Meaning(
        "help {term}",
        mark("hear what {term} means"),
        mark(
            "examples: what does yard mean | what is a star | what's this blockade thing | "
            "what do you mean by head start | explain the word chases | "
            "you keep saying yard, what is that | I don't understand the term | "
            "what's a star for | meaning of exposed | never heard of a blockade | define threat | "
            "what's the yard, is that like | what's so special about a star | "
            "what does a star do | the head start rule does what exactly"
        ),
    ),
    Meaning(
        "stats",
        mark("hear your record"),
        mark(
            "examples: how many games have I won | what's my record | show my statistics | "
            "how have I done overall | how often do I win | what's my winning streak | "
            "how many times have I beaten the puppy | my wins and losses so far | "
            "how many have I played altogether | where am I on the ladder | my history"
        ),
    ),
    Meaning(
        "dice",
        mark("hear whether the dice are fair"),
        mark(
            "examples: are the dice fair | this is rigged | the computer is cheating | "
            "I never get a six | why does he always get sixes | is it really random | "
            "these dice are loaded | how many sixes have there been | the dice hate me | "
            "he gets an awful lot of sixes"
        ),
    ),
    Meaning(
        "review",
        mark("hear how well you played"),
        mark(
            "examples: how did I play | what did I do wrong | did I make any mistakes | "
            "go over my game | where did it go wrong | was it bad luck or me | "
            "how could I have done better | analyze my play | did I play well | review my moves"
        ),
    ),
    Meaning(
        "copy",
        mark("copy your result"),
        mark(
            "examples: copy my result so I can send it | put it on the clipboard | "
            "I want to share my score | let me paste it in a message | "
            "send my result to my daughter | copy the code | I'd like to text this to someone"
        ),
    ),
    Meaning(
        "invite",
        mark("invite a distant friend"),
        mark(
            "examples: I want to play with my friend online | invite my sister | "
            "can I play with someone far away | play over the internet | "
            "my son lives abroad, can he join | multiplayer | "
            "play remotely with a friend at her house | send an invitation | "
            "how do I get my mate in on a game"
        ),
    ),
    Meaning(
        "away {color}",
        mark("let the computer play for {who}"),
        mark(
            "examples: green has to go | yellow has gone to bed | blue is leaving | "
            "let the computer play for green | take over for yellow | green has left the room | "
            "blue doesn't want to play any more | carry on without yellow | green went home"
        ),
    ),
    Meaning(
        "rejoin {color}",
        mark("let {who} play again"),
        mark(
            "examples: green is back | yellow has come back | blue is here again | "
            "give green her seat back | yellow wants to join in again | blue has returned"
        ),
    ),
    Meaning(
        "new",
        mark("set up a new game"),
        mark(
            "examples: start a new game | let's start over | begin a fresh game | "
            "scrap this and start again | I want a different game | restart | "
            "from the beginning | set up another game | change the players"
        ),
    ),
    Meaning(
        "new {rival}",
        mark("play against {who}"),
        mark(
            "examples: I want to play the hare now | let me play against the fox | "
            "can I take on the owl | a game with the tortoise | bring on the fox | "
            "switch to the hare | give me the owl as my opponent | I'd like to try the fox next | "
            "new game versus the hare | challenge the owl | can we have a go against the hare"
        ),
    ),
    Meaning(
        "new 2 2",
        mark("start a game for two people"),
        mark(
            "examples: I want to play with my grandson | just the two of us | "
            "a game for two people | no computer, only us | "
            "me and my wife want to play together | two players on this keyboard | "
            "my friend is here and wants to play | two humans"
        ),
    ),
    Meaning(
        "new quick",
        mark("start a short game"),
        mark(
            "examples: a quick game | something shorter | I only have five minutes | "
            "a short one | a fast game | this takes too long, is there a shorter version | "
            "I haven't much time"
        ),
    ),
    Meaning(
        "rematch",
        mark("play again at this table"),
        mark(
            "examples: play again | rematch | one more game | same again | I want revenge | "
            "another round with the same players | best of three | let's go again"
        ),
    ),
    Meaning(
        "ladder",
        mark("play the next rival on the ladder"),
        mark(
            "examples: next opponent | climb the ladder | who do I face next, bring them on | "
            "move up to the next rival | on to the next level | carry on with the ladder | "
            "next rung | a harder rival"
        ),
    ),
    Meaning(
        "puzzle",
        mark("solve a puzzle"),
        mark(
            "examples: give me a puzzle | I want to practice | set me a problem | "
            "a brain teaser | quiz me | some exercises to train on"
        ),
    ),
    Meaning(
        "daily",
        mark("play the game of the day"),
        mark(
            "examples: the game of the day | today's challenge | play the daily | "
            "what's today's game | the one everybody gets today"
        ),
    ),
    Meaning(
        "tutorial",
        mark("start the tutorial"),
        mark(
            "examples: teach me step by step | start the tutorial | walk me through it | "
            "I'm a beginner, show me how | a guided lesson | I want to learn | "
            "is there a practice lesson | teach me as we go"
        ),
    ),
    Meaning(
        "faster",
        mark("a faster voice"),
        mark(
            "examples: talk faster | speed up | you speak too slowly | hurry up | a bit quicker | "
            "get a move on | read more quickly | you're so slow | increase the speech rate | "
            "pick up the pace"
        ),
    ),
    Meaning(
        "slower",
        mark("a slower voice"),
        mark(
            "examples: talk slower | slow down | you speak too fast | I can't keep up | "
            "not so quickly | more slowly | take your time | you're gabbling | don't rush | "
            "reduce the speech rate"
        ),
    ),
    Meaning(
        "louder",
        mark("a louder voice"),
        mark(
            "examples: speak up | louder | turn it up | I can hardly hear you | it's too quiet | "
            "raise the volume | you're very faint | my hearing is bad | the sound is too low | "
            "too quiet for me to hear"
        ),
    ),
    Meaning(
        "quieter",
        mark("a quieter voice"),
        mark(
            "examples: quieter | turn it down | you're too loud | lower the volume | "
            "stop shouting | keep it down, the baby is asleep | a bit softer | it hurts my ears | "
            "not so loud | keep your voice down | be quiet"
        ),
    ),
    Meaning(
        "set verbosity brief",
        mark("hear fewer words"),
        mark(
            "examples: you talk too much | say less | keep it short | too many words | "
            "just the essentials | stop going on so | be brief | less detail | too wordy | "
            "cut the chatter | I don't need all that commentary | less yapping"
        ),
    ),
    Meaning(
        "set verbosity full",
        mark("hear more detail"),
        mark(
            "examples: tell me more each turn | more detail | describe everything that happens | "
            "you don't say enough | be more descriptive | give me the full commentary | "
            "explain more as we go"
        ),
    ),
    Meaning(
        "set level easy",
        mark("an easier computer"),
        mark(
            "examples: make it easier | this is too hard | the computer is too good | "
            "go easy on me | lower the difficulty"
        ),
    ),
    Meaning(
        "set level expert",
        mark("a stronger computer"),
        mark(
            "examples: make it harder | this is too easy | a stronger computer | "
            "raise the difficulty | try harder"
        ),
    ),
    Meaning(
        "save",
        mark("hear how the game is saved"),
        mark(
            "examples: save the game | is my game saved | will I lose my place if I stop | "
            "can I carry on later | pause the game"
        ),
    ),
    Meaning(
        "help ludo",
        mark("hear what Ludo is"),
        mark(
            "examples: what is Ludo | what kind of game is this | "
            "where does this game come from | who invented it | what's this game about | "
            "the history of Ludo | which way do the pieces go round | is it clockwise | "
            "never heard of Ludo"
        ),
    ),
    Meaning(
        "help six",
        mark("hear what a 6 does"),
        mark(
            "examples: what happens on a six | what does a six do | "
            "do I get another go after a six | what's special about sixes | "
            "what happens when you roll a six | what about three sixes in a row | "
            "does a six mean roll again | why do I need a six | what's the deal with rolling sixes"
        ),
    ),
    Meaning(
        "help sharing",
        mark("hear about two pieces on a square"),
        mark(
            "examples: what if two pieces share a square | can two pieces be on the same space | "
            "what happens if I land on my own piece | can I stack my pieces | "
            "do two together block the way | both on the same spot | can we share a star | "
            "doubling up on top of each other | are two counters allowed on the same square"
        ),
    ),
    Meaning(
        "help computer",
        mark("hear how the computer chooses"),
        mark(
            "examples: how does the computer choose | how does it decide its moves | "
            "how does the puppy think | does the computer know the next roll | is it an AI | "
            "does it just pick at random | what is its strategy | how clever is the computer"
        ),
    ),
    Meaning(
        "help privacy",
        mark("hear what happens to your data"),
        mark(
            "examples: is my data sent anywhere | is this private | are you recording me | "
            "does it use the internet | who can see my games | do you collect my information | "
            "is anyone listening | are you tracking me | does anything get uploaded | "
            "where is it stored | does what I say get sent off"
        ),
    ),
)
