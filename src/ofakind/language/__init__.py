"""Words and pretrained models: the lexicon, embeddings, model loading and caches."""
