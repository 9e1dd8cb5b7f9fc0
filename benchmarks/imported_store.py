"""A store of imported DSL programs alone: `python -m benchmarks.imported_store FILE`.

The programs are those of the library for `arc1/train`, without their comments or commentary, a
file each. They come in through `import`, and are explained by their traces.
"""

import ast
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import mining
from mining.commentary import parse_commentary, program_of
from mining.library import library_text

CORPUS = "arc1/train"


def main(store: Path) -> None:
    with TemporaryDirectory() as folder:
        for task in mining.load_corpus(CORPUS):
            source = program_of(parse_commentary(library_text(task) or "")).source
            Path(folder, f"{task.id}.py").write_text(ast.unparse(ast.parse(source)) + "\n")
        mining.import_path(folder, CORPUS, db=store)
    print(mining.build(CORPUS, db=store, library=False, search=False).solved)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
