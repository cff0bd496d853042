"""A module for each subcommand of `qtleap`."""
