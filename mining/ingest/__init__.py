"""Validating tasks, programs and commentary, and turning them into rows of the store."""
