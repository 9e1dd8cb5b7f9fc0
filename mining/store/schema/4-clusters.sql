-- Embedded texts, the clusters of tactics, and the user's edits.

CREATE TABLE embeddings (
    model VARCHAR NOT NULL,
    text VARCHAR NOT NULL,
    vector FLOAT[] NOT NULL
);

CREATE TABLE clusters (
    id INTEGER NOT NULL,
    name VARCHAR NOT NULL,
    named_by VARCHAR NOT NULL,
    label VARCHAR NOT NULL,
    size INTEGER NOT NULL,
    exemplars STRUCT(tactic_id VARCHAR, task_id VARCHAR, heading VARCHAR, description VARCHAR)[] NOT NULL,
    dsl_functions VARCHAR[] NOT NULL,
    patterns VARCHAR[] NOT NULL,
    task_ids VARCHAR[] NOT NULL,
    x DOUBLE NOT NULL,
    y DOUBLE NOT NULL,
    summary VARCHAR NOT NULL DEFAULT '',
    use_when VARCHAR NOT NULL DEFAULT ''
);

CREATE TABLE themes (
    id INTEGER NOT NULL,
    name VARCHAR NOT NULL,
    summary VARCHAR NOT NULL,
    use_when VARCHAR NOT NULL,
    size INTEGER NOT NULL,
    cluster_ids INTEGER[] NOT NULL
);

CREATE TABLE tactic_clusters (
    tactic_id VARCHAR NOT NULL,
    task_id VARCHAR NOT NULL,
    cluster_id INTEGER,
    nearest_cluster_id INTEGER NOT NULL,
    similarity DOUBLE NOT NULL,
    x DOUBLE NOT NULL,
    y DOUBLE NOT NULL
);

CREATE TABLE clusterings (
    embedding_model VARCHAR NOT NULL,
    seed BIGINT NOT NULL,
    recipe STRUCT(
        neighbors INTEGER,
        dimensions INTEGER,
        min_distance DOUBLE,
        runs INTEGER,
        min_cluster_size INTEGER,
        min_samples INTEGER,
        function_weight DOUBLE,
        smoothing INTEGER,
        classic_layout BOOLEAN,
        word_weight DOUBLE,
        refine BOOLEAN
    ) NOT NULL,
    custom_stages BOOLEAN NOT NULL,
    fingerprint VARCHAR NOT NULL
);

CREATE TABLE cluster_names (
    id VARCHAR NOT NULL,
    name VARCHAR NOT NULL,
    origin VARCHAR NOT NULL,
    texts VARCHAR[] NOT NULL
);

CREATE TABLE exclusions (
    kind VARCHAR NOT NULL,
    value VARCHAR NOT NULL
);
