"""What the `play` and `match` commands draw and ask."""
