"""The conversation: commands, the open question and the menu. An input in, a reply out."""
