"""A tournament's pages, and the form that makes one."""
