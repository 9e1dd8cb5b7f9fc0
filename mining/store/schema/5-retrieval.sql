-- What retrieval knows of each task, and which chunks behave alike.

CREATE TABLE profiles (
    task_id VARCHAR NOT NULL,
    features UTINYINT[] NOT NULL,
    marks STRUCT(input BIGINT, pair BIGINT)[] NOT NULL,
    example STRUCT(input UTINYINT[][], output UTINYINT[][]) NOT NULL,
    origin VARCHAR NOT NULL,
    fingerprint VARCHAR NOT NULL,
    reduced_marks STRUCT(input BIGINT, pair BIGINT)[] NOT NULL DEFAULT [],
    traits VARCHAR[] NOT NULL DEFAULT []
);

CREATE TABLE ancestors (
    hint VARCHAR NOT NULL,
    fingerprint VARCHAR NOT NULL,
    marks STRUCT(input BIGINT, pair BIGINT)[] NOT NULL,
    reduced_marks STRUCT(input BIGINT, pair BIGINT)[] NOT NULL
);

CREATE TABLE hint_weights (
    without_fold INTEGER NOT NULL,
    kind VARCHAR NOT NULL,
    signal VARCHAR NOT NULL,
    weight DOUBLE NOT NULL,
    fingerprint VARCHAR NOT NULL
);

CREATE TABLE chunk_groups (
    chunk_id VARCHAR NOT NULL,
    task_id VARCHAR NOT NULL,
    group_id VARCHAR NOT NULL,
    parameter_types VARCHAR[] NOT NULL,
    result_type VARCHAR NOT NULL,
    call VARCHAR,
    origin VARCHAR NOT NULL,
    fingerprint VARCHAR NOT NULL
);

CREATE TABLE derivations (
    program_id VARCHAR NOT NULL,
    task_id VARCHAR NOT NULL,
    productions VARCHAR[] NOT NULL,
    origin VARCHAR NOT NULL,
    fingerprint VARCHAR NOT NULL
);
