"""AlphaZero's tree search, over all the games of a batch at once."""
