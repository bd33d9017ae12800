"""The relay: a channel climbs one ladder together, a word each."""
