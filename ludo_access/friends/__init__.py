"""The protocol by which copies of the game share a table. It knows no storage and no wording."""
