"""Jobs for pools. Workers must be able to import them."""

import os
import time
from pathlib import Path


def square(number):
    """Square a number, but raise on 3, kill the worker on 5 and never end on 7."""
    if number == 3:
        raise ValueError("three")
    if number == 5:
        os._exit(9)
    if number == 7:
        time.sleep(600)
    return number * number


def die_once(job):
    """Kill the first worker that gets number 2, and otherwise square the number."""
    number, mark = job
    if number == 2 and not Path(mark).exists():
        Path(mark).touch()
        os._exit(9)
    return number * number
