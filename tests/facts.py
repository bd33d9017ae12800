"""Checks what a message tells, so that a test outlives a change of its wording."""

import re


def tells(text, *facts):
    """Whether one line has all these facts, in this order, as whole words and whole numbers.

    >>> tells("Solved in 5 steps: 1,010 points.", "5 steps", "1,010")
    True
    >>> [tells("5 steps: 1,010 points", *each) for each in (["1"], ["010"], ["points", "5"])]
    [False, False, False]
    """
    whole = [rf"(?<!\w)(?<!\d[,.]){re.escape(fact)}(?!\w|[,.]\d)" for fact in facts]
    return re.search(".*".join(whole), text) is not None
