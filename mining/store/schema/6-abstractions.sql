-- Functions mined across programs, and the programs that they shorten.

CREATE TABLE abstractions (
    name VARCHAR NOT NULL,
    signature VARCHAR NOT NULL,
    docstring VARCHAR NOT NULL,
    source VARCHAR NOT NULL,
    length INTEGER NOT NULL,
    origin VARCHAR NOT NULL,
    fingerprint VARCHAR NOT NULL
);

CREATE TABLE abstraction_uses (
    abstraction VARCHAR NOT NULL,
    task_id VARCHAR NOT NULL,
    program_id VARCHAR NOT NULL,
    task_fingerprint VARCHAR NOT NULL,
    position INTEGER NOT NULL,
    saved INTEGER NOT NULL,
    example VARCHAR NOT NULL,
    program VARCHAR NOT NULL,
    origin VARCHAR NOT NULL,
    fingerprint VARCHAR NOT NULL
);
