"""One file per rule. A deciding rule returns a verdict or passes; the rest weigh in as evidence."""
