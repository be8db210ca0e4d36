"""From the bytes of a file that a GM has saved to its text."""

from fallgui.core.errors import InputError

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]


def decoded(data: bytes) -> str:
    import chardet  # only now, since it is slow to load

    # It garbles some files unless it is given both the list and the whole length.
    encoding = chardet.detect(data, include_encodings=ENCODINGS, max_bytes=len(data) + 1)["encoding"]
    try:
        return data.decode(encoding or "none")
    except (LookupError, UnicodeDecodeError):
        raise InputError("This is not text in UTF-8, UTF-16 or Windows-1252. Save it again as UTF-8.") from None
