"""The Discord bot. It shows the engine's readings and stores people's votes on them."""
