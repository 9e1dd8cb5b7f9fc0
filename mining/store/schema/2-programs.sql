-- Verified programs, and the four parts of their commentary.

CREATE TABLE programs (
    id VARCHAR NOT NULL,
    task_id VARCHAR NOT NULL,
    origin VARCHAR NOT NULL,
    source VARCHAR NOT NULL,
    length INTEGER NOT NULL,
    dsl_functions VARCHAR[] NOT NULL,
    survives_palette BOOLEAN NOT NULL,
    hints VARCHAR[] NOT NULL,
    fingerprint VARCHAR NOT NULL,
    extra_pairs INTEGER NOT NULL DEFAULT 0,
    generalization DOUBLE,
    source_name VARCHAR NOT NULL DEFAULT 'unknown',
    license VARCHAR NOT NULL DEFAULT 'unknown',
    written_by VARCHAR NOT NULL DEFAULT 'unknown',
    import_id VARCHAR NOT NULL DEFAULT ''
);

CREATE TABLE commentaries (
    id VARCHAR NOT NULL,
    task_id VARCHAR NOT NULL,
    program_id VARCHAR NOT NULL,
    origin VARCHAR NOT NULL,
    commented_code VARCHAR NOT NULL,
    blocks STRUCT(
        code VARCHAR, input VARCHAR, goal VARCHAR, output VARCHAR, core_knowledge VARCHAR[]
    )[] NOT NULL,
    refactored_code VARCHAR NOT NULL,
    input_description VARCHAR NOT NULL,
    output_description VARCHAR NOT NULL,
    flags VARCHAR[] NOT NULL,
    fingerprint VARCHAR NOT NULL,
    description VARCHAR NOT NULL DEFAULT '',
    source_name VARCHAR NOT NULL DEFAULT 'unknown',
    license VARCHAR NOT NULL DEFAULT 'unknown',
    written_by VARCHAR NOT NULL DEFAULT 'unknown',
    import_id VARCHAR NOT NULL DEFAULT ''
);

CREATE TABLE chunks (
    id VARCHAR NOT NULL,
    task_id VARCHAR NOT NULL,
    commentary_id VARCHAR NOT NULL,
    position INTEGER NOT NULL,
    origin VARCHAR NOT NULL,
    name VARCHAR NOT NULL,
    source VARCHAR NOT NULL,
    goal VARCHAR NOT NULL,
    fingerprint VARCHAR NOT NULL
);

CREATE TABLE tactics (
    id VARCHAR NOT NULL,
    task_id VARCHAR NOT NULL,
    commentary_id VARCHAR NOT NULL,
    position INTEGER NOT NULL,
    origin VARCHAR NOT NULL,
    heading VARCHAR NOT NULL,
    description VARCHAR NOT NULL,
    dsl_functions VARCHAR[] NOT NULL,
    fingerprint VARCHAR NOT NULL,
    use_when VARCHAR NOT NULL DEFAULT '',
    core_knowledge VARCHAR[] NOT NULL DEFAULT []
);

CREATE TABLE steps (
    task_id VARCHAR NOT NULL,
    commentary_id VARCHAR NOT NULL,
    position INTEGER NOT NULL,
    origin VARCHAR NOT NULL,
    text VARCHAR NOT NULL,
    tactic_used VARCHAR NOT NULL,
    core_knowledge VARCHAR[] NOT NULL,
    variables_input VARCHAR[] NOT NULL,
    variables_output VARCHAR[] NOT NULL,
    fingerprint VARCHAR NOT NULL
);

CREATE TABLE superseded (
    task_id VARCHAR NOT NULL,
    fingerprint VARCHAR NOT NULL,
    kind VARCHAR NOT NULL,
    origin VARCHAR NOT NULL,
    program_id VARCHAR NOT NULL,
    program_origin VARCHAR NOT NULL,
    program VARCHAR NOT NULL,
    hints VARCHAR[] NOT NULL,
    content VARCHAR NOT NULL,
    source_name VARCHAR NOT NULL DEFAULT 'unknown',
    license VARCHAR NOT NULL DEFAULT 'unknown',
    written_by VARCHAR NOT NULL DEFAULT 'unknown',
    import_id VARCHAR NOT NULL DEFAULT ''
);

CREATE TABLE rejections (
    task_id VARCHAR NOT NULL,
    stage VARCHAR NOT NULL,
    origin VARCHAR NOT NULL,
    reason VARCHAR NOT NULL,
    content VARCHAR NOT NULL,
    fingerprint VARCHAR NOT NULL
);
