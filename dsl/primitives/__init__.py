"""The 162 functions of arc-dsl-llm, by subject."""
