"""Whole commentaries, put together again from the tables of their parts."""

from collections.abc import Collection

from mining.common.records import Commentary, Step
from mining.common.sequences import grouped
from mining.store.rows.programs import ChunkRow, CommentaryRow, StepRow, TacticRow
from mining.store.store import Store
from reasoner.hints import Chunk


def read_commentaries(store: Store, ids: Collection[str]) -> dict[str, Commentary]:
    """Return each of these commentaries as it was before it was stored, by id."""
    if not ids:
        return {}
    with store.snapshot():
        heads = store.read(CommentaryRow, id=ids)
        chunks = grouped("commentary_id", store.read(ChunkRow, commentary_id=ids))
        tactics = grouped("commentary_id", store.read(TacticRow, commentary_id=ids))
        steps = grouped("commentary_id", store.read(StepRow, commentary_id=ids))
    return {
        head.id: Commentary(
            commented_code=head.commented_code,
            blocks=head.blocks,
            refactored_code=head.refactored_code,
            chunks=tuple(Chunk(row.name, row.source, row.goal) for row in chunks[head.id]),
            tactics=tuple(row.tactic for row in tactics[head.id]),
            input_description=head.input_description,
            steps=tuple(map(_step, steps[head.id])),
            output_description=head.output_description,
            description=head.description,
        )
        for head in heads
    }


def _step(row: StepRow) -> Step:
    return Step(
        row.text, row.tactic_used, row.core_knowledge, row.variables_input, row.variables_output
    )
