"""The learned model of what people answer to a prompt."""
