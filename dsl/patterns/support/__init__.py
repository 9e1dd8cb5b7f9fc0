"""What the patterns share: bitboards, objects, and the parameters that select and color them."""
