def assert_refused(result, cause):
    """A command's refusal is one line that names the cause, with no output and no traceback."""
    assert result.returncode != 0
    assert result.stdout == ""
    assert cause in result.stderr
    assert len(result.stderr.splitlines()) == 1, result.stderr
