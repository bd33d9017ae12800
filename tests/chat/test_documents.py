import gzip

from bot.chat import reply


def test_an_empty_piece_does_not_end_a_compressed_file(monkeypatch):
    monkeypatch.setattr(reply, "FILE_LIMIT", 100)
    pieces = ["a" * 200, "", "the end"]

    file = reply.streamed_document("results.csv", iter(pieces))

    assert gzip.decompress(file.data).decode() == "".join(pieces)
