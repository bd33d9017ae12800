"""Use cases: plain values in, frozen dataclasses out."""
