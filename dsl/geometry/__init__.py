"""Geometry that the DSL and the search share: boxes, components, panels, symmetry, bitboards."""
