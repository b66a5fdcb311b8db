"""The loop that runs commands and due steps for every table, and commits them in batches."""
