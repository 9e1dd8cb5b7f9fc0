"""The grammar of the enumeration, as a value: typed productions and their costs in bits."""

from reasoner.grammar.learning import focused, guided
from reasoner.grammar.productions import OPERANDS, Grammar, Production, default_grammar

__all__ = ["OPERANDS", "Grammar", "Production", "default_grammar", "focused", "guided"]
