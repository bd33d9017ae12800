"""Timing, and printing a figure beside its target."""

from statistics import quantiles
from time import perf_counter


def timed(function, *arguments):
    """Its answer, and the seconds that it took."""
    began = perf_counter()
    answer = function(*arguments)
    return answer, perf_counter() - began


def p99(values):
    return quantiles(values, n=100, method="inclusive")[98]


def show(text, is_met=None):
    mark = {True: "met", False: "MISSED", None: ""}[is_met]
    print(f"  {mark:6}  {text}", flush=True)


def agree(what, *answers):
    if any(answer != answers[0] for answer in answers):
        raise SystemExit(f"The answers differ on {what}: {answers}")
