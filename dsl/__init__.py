from dsl.primitives import *  # noqa: F403
