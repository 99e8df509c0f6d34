"""Reading, scoring and settling people's answer sheets."""
