"""What one answer may mean: its emoji, its idle words and its asides, or no answer at all."""
