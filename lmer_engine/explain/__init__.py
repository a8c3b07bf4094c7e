"""A reading to its reasons: rules, words, lines and the arc."""
