"""Songs and their readings: what is kept of a song, the table of them, and where they come from."""
