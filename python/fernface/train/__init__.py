"""Training and evaluating models: all that `fernface train` and `fernface evaluate` do."""
