"""A module per subcommand of `fernface train`."""
