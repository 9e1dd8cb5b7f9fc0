"""All of the enumeration's compiled code: its inner loop, its memory, and the DSL's fast twins.

Compiled code is cached under a digest of this folder, so nothing here imports code from outside it.
"""
