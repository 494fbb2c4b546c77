"""Coverage-guided fuzzing of every parser and model loader. `fuzz/run` starts it."""
