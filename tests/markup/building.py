"""Small files for the markup readers' tests, and short ways to look at what was read."""

import io
import zipfile

import standsfor

WORD = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"'
)


def read(content, name, **options):
    """The one document in a file of this name that holds `content`."""
    file = io.BytesIO(content.encode() if isinstance(content, str) else content)
    file.name = name
    (document,) = standsfor.read(file, **options)
    return document


def docx(body, **parts):
    """A DOCX file's bytes. Each keyword is a further part, such as `styles`, with what its root holds."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in {"document": f"<w:body>{body}</w:body>", **parts}.items():
            member = zipfile.ZipInfo(f"word/{name}.xml")
            archive.writestr(member, f"<w:{name} {WORD}>{content}</w:{name}>", zipfile.ZIP_DEFLATED)
    return file.getvalue()


def pairs(document):
    return [(pair.short_form, pair.long_form) for pair in standsfor.definitions(document)]


def declared(document):
    return [(pair.short_form, pair.long_form) for pair in document.declarations if pair.method == "declaration"]


def texts(document, kind):
    return [document.text[slice(*region.span)] for region in document.regions if region.kind == kind]


def span_of(document, text):
    start = document.text.index(text)
    return start, start + len(text)


def behind(document, source, text):
    """The source characters behind `text`, or None."""
    span = document.source_span(span_of(document, text))
    return span and source[slice(*span)]


def where(document, text):
    return document.locate(document.text.index(text))
