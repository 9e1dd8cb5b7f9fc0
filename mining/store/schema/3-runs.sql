-- What was run, what it answered and what it cost. Times are UTC, and costs US dollars.

CREATE TABLE runs (
    id VARCHAR NOT NULL,
    command VARCHAR NOT NULL,
    corpus VARCHAR NOT NULL,
    settings STRUCT(name VARCHAR, value VARCHAR)[] NOT NULL,
    hint_state VARCHAR,
    status VARCHAR NOT NULL,
    started TIMESTAMP NOT NULL,
    ended TIMESTAMP
);

CREATE TABLE run_tasks (
    run_id VARCHAR NOT NULL,
    task_id VARCHAR NOT NULL,
    train STRUCT(input UTINYINT[][], output UTINYINT[][])[] NOT NULL,
    test STRUCT(input UTINYINT[][], output UTINYINT[][])[] NOT NULL,
    hints STRUCT(source VARCHAR, score DOUBLE, reasons VARCHAR[], fingerprint VARCHAR)[] NOT NULL,
    withheld INTEGER NOT NULL,
    patterns VARCHAR[] NOT NULL,
    partial_program VARCHAR,
    work BIGINT NOT NULL,
    cpu_seconds DOUBLE NOT NULL,
    timed_out BOOLEAN NOT NULL,
    convincing BOOLEAN NOT NULL,
    finished BOOLEAN NOT NULL,
    fingerprint VARCHAR NOT NULL
);

CREATE TABLE solutions (
    run_id VARCHAR NOT NULL,
    task_id VARCHAR NOT NULL,
    test INTEGER NOT NULL,
    attempt INTEGER NOT NULL,
    grid UTINYINT[][] NOT NULL,
    solver VARCHAR NOT NULL,
    origin VARCHAR NOT NULL,
    program VARCHAR,
    verified BOOLEAN NOT NULL,
    hints VARCHAR[] NOT NULL,
    fingerprint VARCHAR NOT NULL,
    confidence DOUBLE NOT NULL DEFAULT 0
);

CREATE TABLE calls (
    run_id VARCHAR NOT NULL,
    request VARCHAR NOT NULL,
    cached BOOLEAN NOT NULL,
    task_id VARCHAR NOT NULL,
    role VARCHAR NOT NULL,
    purpose VARCHAR NOT NULL,
    model VARCHAR NOT NULL,
    status VARCHAR NOT NULL,
    detail VARCHAR NOT NULL,
    input_tokens BIGINT NOT NULL,
    output_tokens BIGINT NOT NULL,
    cost DOUBLE,
    full_cost DOUBLE,
    seconds DOUBLE NOT NULL
);
