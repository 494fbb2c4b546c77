"""A module per command, whose `command` is the function or the group to run."""
