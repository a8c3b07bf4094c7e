"""Genres for artists who have several songs in the research data and no genre there."""

_ARTISTS = {
    "metal": "Slayer, Megadeth, Black Sabbath, Opeth, My Dying Bride, Korn, Mastodon, Anathema, "
    "Cradle of Filth, Marilyn Manson, Limp Bizkit, System of a Down",
    "rock": "Nine Inch Nails, AC/DC, Neil Young, Huey Lewis and The News, Donald Fagen, "
    "Nick Cave and the Bad Seeds, Tommy James and The Shondells, Silverchair, "
    "Elvis Costello & the Attractions",
    "indie": "New Order, Belle & Sebastian, Hole, Blur, They Might Be Giants, Tindersticks, "
    "PJ Harvey, Björk",
    "punk": "Sum 41, Black Flag, At The Drive-In",
    "pop": "Daryl Hall and John Oates, Pink, Ke$ha, Lene Marlin, James Blunt, The Four Seasons, "
    "Amy Grant, Lenka, Scissor Sisters, Gary Lewis and The Playboys",
    "folk": "Jack Johnson, Leonard Cohen, Cat Stevens, Joni Mitchell, Damien Rice, Celtic Woman",
    "jazz": "Norah Jones, Billie Holiday, Diana Krall",
    "blues": "Muddy Waters",
    "country": "Dixie Chicks, Lady Antebellum, The Flying Burrito Brothers, "
    "The Notorious Cherry Bombs",
    "hip-hop": "Puff Daddy, Nas, Ja Rule, Public Enemy, Young Jeezy",
    "R&B": "R. Kelly, India.Arie",
    "soul": "Gladys Knight and The Pips, Martha and The Vandellas",
}
ADDED_GENRES = {artist: genre for genre, names in _ARTISTS.items() for artist in names.split(", ")}
