"""A request to songs: understanding, ranking, journeys and names."""
