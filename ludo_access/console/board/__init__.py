"""The board view: a second front end on the same replies, with no rules or wording of its own."""
