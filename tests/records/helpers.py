import io

import standsfor


def read(content, name="file.txt", **options):
    """The documents of a file with this content and name."""
    file = io.BytesIO(content.encode() if isinstance(content, str) else content)
    file.name = name
    return list(standsfor.read(file, **options))


def pairs(document, method=None):
    return [(p.short_form, p.long_form) for p in standsfor.definitions(document) if method in (None, p.method)]


def regions(document, kind):
    return [document.text[slice(*region.span)] for region in document.regions if region.kind == kind]
