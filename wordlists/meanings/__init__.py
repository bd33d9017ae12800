"""Builds the meanings of English words from WordNet and GCIDE."""
