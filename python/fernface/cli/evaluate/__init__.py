"""A module per subcommand of `fernface evaluate`."""
