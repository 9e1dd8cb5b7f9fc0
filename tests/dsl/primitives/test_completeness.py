import ast
from pathlib import Path

from dsl import primitives, vocabulary

MODULES = [module for module in vocabulary.modules() if module.__package__ == "dsl.primitives"]


def called_in_asserts(path):
    asserts = (node for node in ast.walk(ast.parse(path.read_text())) if type(node) is ast.Assert)
    calls = (node for check in asserts for node in ast.walk(check) if type(node) is ast.Call)
    return {ast.unparse(call.func) for call in calls}


def test_the_package_exports_the_162_functions_of_its_modules():
    assert len(primitives.__all__) == 162
    assert sorted(primitives.__all__) == sorted(n for module in MODULES for n in module.__all__)


def test_every_function_is_asserted_on_in_its_modules_tests():
    for module in MODULES:
        tests = Path(__file__).with_name(f"test_{Path(module.__file__).name}")
        assert set(module.__all__) - called_in_asserts(tests) == set()


def test_every_function_says_what_it_returns():
    functions = [getattr(primitives, name) for name in primitives.__all__]
    assert [f.__name__ for f in functions if not (f.__doc__ or "").startswith("Return ")] == []
