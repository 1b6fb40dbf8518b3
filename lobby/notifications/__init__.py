"""Telling a player what has happened while they were away."""
