"""Says why a friend cannot be reached, and what to do about it."""

from typing import TYPE_CHECKING

from ludo_access.friends.events import Cause, Trouble
from ludo_access.language import mark, tr
from ludo_access.narration.announcement import quoted
from ludo_access.narration.friends import server_words

if TYPE_CHECKING:
    from ludo_access.friends.servers import Servers

_ANOTHER_NETWORK = mark("Some networks block it, and a proxy cannot be used. Try another network.")
_ASK_AGAIN = mark("Ask for a new one.")
# The cause, and the way forward.
_SENTENCES = {
    Cause.UNKNOWN_NAME: (
        mark("No server called {server} can be found."),
        mark("Check the internet connection, and the address in set relay."),
    ),
    Cause.REFUSED_PORT: (
        mark("The server {server} refuses connections on port {port}."),
        mark("It may be switched off. Try later, or check the address in set relay."),
    ),
    Cause.SILENT_PORT: (
        mark("The server {server} does not answer on port {port}."),
        _ANOTHER_NETWORK,
    ),
    Cause.BAD_CERTIFICATE: (
        mark("The server {server} has a certificate that cannot be trusted."),
        mark("Check this computer's date, or tell whoever runs the server."),
    ),
    Cause.NO_MAILBOX: (
        mark("What answers at {server} is not a mailbox server."),
        mark("This network may want you to sign in, in a browser. The address must end in /v1."),
    ),
    Cause.REFUSAL: (
        mark("The server {server} turns the game away, and says: {detail}"),
        mark("Try later, or choose another server with set relay."),
    ),
    Cause.SERVER_LOST: (
        mark("The connection with the server {server} is lost."),
        mark("Check the internet connection, and try again."),
    ),
    Cause.NO_TRANSIT: (
        mark("The transit relay {relay}, which carries the moves, cannot be reached on port {at}."),
        mark("It may be switched off, or blocked by this network. Try later, or another network."),
    ),
    Cause.NOBODY_THERE: (mark("Nobody is waiting with that code, or it is spent."), _ASK_AGAIN),
    Cause.WRONG_CODE: (mark("That code is wrong, or it is spent."), _ASK_AGAIN),
    Cause.STOPPED: (
        mark("Your friend's game stopped answering, so the code is spent."),
        _ASK_AGAIN,
    ),
    Cause.OTHER_PROTOCOL: (
        mark("You have version {ours} of the game, and {who} has {detail}."),
        mark("Whoever has the lower number must upgrade. Your games are kept."),
    ),
    Cause.OTHER_WINDOW: (
        mark("Another window is already waiting for {who}."),
        mark("Play on there."),
    ),
    Cause.MISBEHAVIOR: (
        mark("The meeting is ended, as {who}'s game keeps sending what is not allowed."),
        mark("Your game is kept."),
    ),
}


def trouble_sentences(
    trouble: Trouble, servers: "Servers", who: str, is_inviting: bool, version: str
) -> list[str]:
    cause, advice = _SENTENCES[trouble.cause]
    if is_inviting and advice == _ASK_AGAIN:
        advice = mark("Invite again.")
        if trouble.cause == Cause.WRONG_CODE:
            cause = mark("Someone gave a wrong code, so this one is spent.")
    (server, port), (relay, at) = servers.mailbox_address, servers.transit_address
    detail = server_words(trouble.detail)
    names = {"server": quoted(server), "relay": quoted(relay), "who": who, "detail": detail}
    return [tr(cause, port=str(port), at=str(at), ours=version, **names), tr(advice)]
