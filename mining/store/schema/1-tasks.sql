-- Tasks, and what is seen in them. A grid is UTINYINT[][]; positions count from 0.
-- A column that an older format lacks needs a DEFAULT here, and the same in its row class.

CREATE TABLE meta (
    application VARCHAR NOT NULL,
    format_version INTEGER NOT NULL,
    store_id VARCHAR NOT NULL DEFAULT ''
);

CREATE TABLE tasks (
    id VARCHAR NOT NULL,
    corpus VARCHAR NOT NULL,
    train STRUCT(input UTINYINT[][], output UTINYINT[][])[] NOT NULL,
    test STRUCT(input UTINYINT[][], output UTINYINT[][])[] NOT NULL,
    gives_hints BOOLEAN NOT NULL,
    fingerprint VARCHAR NOT NULL,
    evaluation_in VARCHAR[] NOT NULL DEFAULT [],
    parents VARCHAR[] NOT NULL DEFAULT [],
    license VARCHAR NOT NULL DEFAULT ''
);

CREATE TABLE stages (
    task_id VARCHAR NOT NULL,
    stage VARCHAR NOT NULL,
    fingerprint VARCHAR NOT NULL
);

CREATE TABLE scenes (
    task_id VARCHAR NOT NULL,
    split VARCHAR NOT NULL,
    pair INTEGER NOT NULL,
    side VARCHAR NOT NULL,
    height INTEGER NOT NULL,
    width INTEGER NOT NULL,
    background UTINYINT NOT NULL,
    objects STRUCT(
        label VARCHAR,
        size INTEGER,
        box STRUCT(top INTEGER, "left" INTEGER, bottom INTEGER, "right" INTEGER),
        centroid DOUBLE[],
        canonical_shape VARCHAR,
        histogram INTEGER[],
        cavities UTINYINT[][][]
    )[] NOT NULL,
    relations STRUCT(kind VARCHAR, first INTEGER, second INTEGER)[] NOT NULL,
    origin VARCHAR NOT NULL,
    fingerprint VARCHAR NOT NULL
);

CREATE TABLE detections (
    task_id VARCHAR NOT NULL,
    origin VARCHAR NOT NULL,
    position INTEGER NOT NULL,
    pair INTEGER NOT NULL,
    pattern VARCHAR NOT NULL,
    parameters STRUCT(name VARCHAR, value VARCHAR)[] NOT NULL,
    call VARCHAR NOT NULL,
    evidence VARCHAR NOT NULL,
    explained DOUBLE NOT NULL,
    exact BOOLEAN NOT NULL,
    survived BOOLEAN NOT NULL,
    fingerprint VARCHAR NOT NULL
);

CREATE TABLE searches (
    task_id VARCHAR NOT NULL,
    effort VARCHAR NOT NULL,
    work BIGINT NOT NULL,
    timed_out BOOLEAN NOT NULL,
    patterns VARCHAR[] NOT NULL,
    partial_program VARCHAR,
    fingerprint VARCHAR NOT NULL
);
