"""Both games as text, and the part of a bot that has a language model play through it."""
