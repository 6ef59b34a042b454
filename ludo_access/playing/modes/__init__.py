"""The kinds of play. Each is a `Mode`, and answers for itself: nobody asks which it is."""
