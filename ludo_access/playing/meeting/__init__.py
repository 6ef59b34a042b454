"""Joins the friends' protocol to the stored games and to the player. It is imported on demand."""
