"""What the patterns share: a compact scene, and the words that choose objects, ways and colors."""
