"""A small task, its program, and a commentary on it that passes every check."""

from dsl.programs import Program
from dsl.task import Pair, Task

PAIRS = (
    Pair(((1, 1, 0, 0), (1, 0, 0, 1), (0, 0, 0, 0)), ((2, 2, 0, 0), (2, 0, 0, 1), (0, 0, 0, 0))),
    Pair(((1, 0, 0), (0, 0, 0), (0, 1, 1)), ((1, 0, 0), (0, 0, 0), (0, 2, 2))),
)
TASK = Task("biggest", PAIRS[:1], (PAIRS[1].input,), (PAIRS[1].output,))

PROGRAM = Program("""\
def solver_virtual(I):
    x1 = as_objects(I)
    x2 = argmax(x1, size)
    O = fill(I, RED, x2)
    return O
""")

REPLY = """\
### Part 1: Commented code

```python
def solver_virtual(I):
    # Input: I, blue shapes.
    # Goal: Find the biggest shape.
    # Output: x2, that shape.
    # Core Knowledge: Object cohesion (shapes, not cells), Numbers and Counting priors
    x1 = as_objects(I)
    x2 = argmax(x1, size)

    # Input: I and x2.
    # Goal: Paint it red.
    # Output: O, the answer.
    O = fill(I, RED, x2)
    return O
```

### Part 2: Chunks

```python
def biggest_object(grid):
    # Goal: Return the object with the most cells.
    return argmax(as_objects(grid), size)


def solver_virtual_chunked(I):
    x2 = biggest_object(I)
    O = fill(I, RED, x2)
    return O
```

### Part 3: Tactics

```yaml
tactics:
- heading: See objects
  description: Separate shapes suggest splitting the grid.
  dsl_functions: [as_objects]
- heading: Compare sizes
  description: If one shape changes, ask whether it is the biggest.
  dsl_functions: [argmax, size]
- heading: Repaint
  description: Paint the chosen cells.
  dsl_functions: [fill]
- heading: Keep the rest
  description: Start from the input when little changes.
  dsl_functions: []
- heading: Spot the new color
  description: A color that only outputs have is a constant.
  dsl_functions: [palette]
```

### Part 4: Steps

```yaml
input: Blue shapes.
steps:
- text: Split the grid into shapes.
  tactic_used: See objects
  core_knowledge: [Object cohesion]
  variables_input: [I]
  variables_output: [x1]
- text: Take the biggest.
  tactic_used: Compare sizes
  core_knowledge: [counting]
  variables_input: [x1]
  variables_output: [x2]
- text: Paint it.
  tactic_used: Repaint
  core_knowledge: [Object manipulation]
  variables_input: [I, x2]
  variables_output: [O]
output: The biggest shape is red.
```
"""


def edited(old, new, count=-1):
    """`REPLY` with one edit, which must apply."""
    assert old in REPLY
    return REPLY.replace(old, new, count)
