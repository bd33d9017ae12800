"""Logging in to Discord, and keeping to its limits."""
