"""PHH hand histories. This module imports nothing, so that writing does not load the reader.

`sections` cuts a file into hands, and `reader` checks each. `writer` is the way out.
"""
