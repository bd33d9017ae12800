from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from bot.engine.query import Query, parse_query, with_options
from bot.errors import UsageError

words = st.sampled_from(["cold", "año", "via", "avoid", "edits", "everyday", "true", "from"])
queries = st.builds(
    Query,
    words,
    words,
    st.booleans(),
    st.booleans(),
    st.lists(words, unique=True).map(tuple),
    st.none() | words,
)


@given(queries)
def test_a_query_reads_back_from_its_own_text(query):
    assert with_options(query.start, query.end, query.options) == query
    assert parse_query(f"{query.start} {query.end} {query.options}") == query


@given(st.lists(words | st.sampled_from([*" ,:=>-{}", "to"]) | st.text(max_size=2)).map("".join))
def test_any_text_gives_a_query_or_a_usage_error(text):
    with suppress(UsageError):
        query = parse_query(text)
        assert all([*query.stops, *query.avoid])
