"""A live table as each viewer sees it."""
