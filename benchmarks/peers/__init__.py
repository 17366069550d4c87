"""Plainquery beside LangChain, Vanna and LlamaIndex: the same model, databases, questions and scorer."""
