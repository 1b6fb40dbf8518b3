"""A teacher's pupils, their accounts and their work."""
