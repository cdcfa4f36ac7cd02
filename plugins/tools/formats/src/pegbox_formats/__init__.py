"""SGF, Othello and Gomocup records, and pictures, for pegbox."""
