"""Object rules: each object that meets this condition is moved, recolored or drawn around."""
