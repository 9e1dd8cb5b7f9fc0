-- Where imported work came from, what became of each item, and further examples of a task's rule.

CREATE TABLE imports (
    id VARCHAR NOT NULL,
    path VARCHAR NOT NULL,
    source_name VARCHAR NOT NULL,
    license VARCHAR NOT NULL,
    written_by VARCHAR NOT NULL
);

CREATE TABLE import_items (
    import_id VARCHAR NOT NULL,
    digest VARCHAR NOT NULL,
    task_id VARCHAR NOT NULL,
    cause VARCHAR NOT NULL,
    reason VARCHAR NOT NULL,
    program_id VARCHAR NOT NULL,
    commentary_id VARCHAR NOT NULL,
    program VARCHAR NOT NULL,
    solves VARCHAR[] NOT NULL
);

CREATE TABLE extra_pairs (
    task_id VARCHAR NOT NULL,
    import_id VARCHAR NOT NULL,
    fingerprint VARCHAR NOT NULL,
    pairs STRUCT(input UTINYINT[][], output UTINYINT[][])[] NOT NULL
);
