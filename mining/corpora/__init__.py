"""Tasks from wherever people keep them: bundled splits, files, folders and Hugging Face."""

from mining.corpora.corpus import Corpus, load_corpus, load_task, open_corpus
from mining.corpora.entries import BadTask, CorpusError

__all__ = ["BadTask", "Corpus", "CorpusError", "load_corpus", "load_task", "open_corpus"]
