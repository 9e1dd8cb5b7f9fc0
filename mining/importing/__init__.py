"""Bringing in other people's work: solver files, commentary files and exported datasets."""
