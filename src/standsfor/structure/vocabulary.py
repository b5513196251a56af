"""What headings call the sections that matter here, in lower case, in many languages."""

import re

LIST_STEMS = (
    *("abbrev", "acronym", "initialism", "nomenclat"),  # these also serve Italian, Danish and others
    *("abréviat", "abrevia", "sigle", "sigla", "acrónim", "acrônim", "acronim", "akronym"),
    *("forkortels", "förkortning", "abkürzung", "afkorting", "kısaltma", "skrót", "viết tắt"),
    *("сокращени", "аббревиатур", "اختصار", "مخفف", "سرنام", "کوته", "संक्षिप्त", "संक्षेपाक्षर", "সংক্ষিপ্ত", "শব্দসংক্ষেপ"),
    *("略語", "略称", "缩略", "缩写", "縮寫", "약어"),
)
"""Parts of words for "abbreviations"."""

GLOSSARY_STEMS = (
    "glossa",
    "glosar",
    "terms",
    "terminolog",
    "definitions",
    "notation",
    "symbols",
    "ordliste",
    "lexique",
)
"""Parts of headings over lists that may hold abbreviations, or terms with explanations, or both."""

RUN_IN_STEMS = ("bbreviation", "BBREVIATION", "cronyms", "bréviation", "breviatur", "iglas", "bkürzung", "orkortels")
"""What to look for inside a paragraph, where there is no time to change its case."""

_REFERENCES = (
    r"(?:(?:normative|informative|informational|additional|other|selected|supplementary|list of|cited) )?references?"
    r"(?: (?:list|cited|and notes))?|notes and references|(?:selected )?bibliograph(?:y|ie)|(?:literature|works) cited"
    r"|références(?: bibliographiques)?|refer[eê]ncias(?: bibliográficas)?|bibliograf[ií]a|bibliografie?"
    r"|riferimenti bibliografici|referencer|litteratur(?:liste)?|literatur(?:verzeichnis|a citada)?|quellenverzeichnis"
    r"|kaynakça|kaynaklar|tài liệu tham khảo|список литературы|литература|(?:فهرست )?(?:منابع|مراجع)|المراجع"
    r"|参考文献|參考文獻|참고 ?문헌"
)
REFERENCES = re.compile(_REFERENCES)
ABSTRACT = re.compile(r"abstract|résumé|resumen|resumo|resumé|zusammenfassung|riassunto|tóm tắt|аннотация|چکیده|摘要")
SECTION_STEMS = (
    *("referenc", "référenc", "referênc", "bibliogra", "iteratur", "works cited", "quellenv", "kaynak", "tham khảo"),
    *("литератур", "منابع", "مراجع", "文献", "文獻", "문헌"),
    *("abstract", "résumé", "resum", "zusammenfassung", "riassunto", "tóm tắt", "аннотация", "چکیده", "摘要"),
)
"""Every match of `REFERENCES` or `ABSTRACT` holds one of these."""

KEYWORDS = re.compile(r"^[ \t]*(?:key ?words|index terms|palabras clave|palavras.chave|mots.clés)", re.I | re.M)
COMMON_HEADING = re.compile(
    rf"{_REFERENCES}|{ABSTRACT.pattern}|introduc(?:tion|ción)|introdução|einleitung|indledning|background|related work"
    r"|(?:materials? and )?method(?:s|ology)|results(?: and discussion)?|discussion|conclusi(?:ons?|ones)"
    r"|acknowledge?ments?|funding|appendi(?:x|ces)|(?:table of )?contents|(?:executive )?summary|preface|foreword"
    r"|authors?'?s?'? (?:address(?:es)?|contributions)|(?:list of )?(?:abbreviations|acronyms)|glossary"
    r"|(?:full )?copyright (?:statement|notice)|editors?'?s?'? address(?:es)?"
)

NUMBERING = re.compile(
    r"(?:(?i:appendix|annexe?|anexo|apéndice|anhang|bilag|chapter|section|table|tableau|tabla|tabelle) +"
    r"(?:[A-Z]|[IVX]{2,4}|\d{1,3})(?:[.-]\d{1,3})*\b[ .:—–-]*"
    r"|(?:\d{1,2}(?:\.\d{1,3})*\.?|[A-Z](?:\.\d{1,3})+\.?|[A-Z]\.|[IVX]{2,4}\.)[ \t]+)"
)
"""What numbers a heading or caption."""


def heading_name(line: str) -> str:
    """A heading without its number and ornaments, in lower case."""
    name = line.strip(" \t\r\n\f#*_=-■")
    number = NUMBERING.match(name)
    return " ".join(name[number.end() if number else 0 :].lower().split()).rstrip(" .:：")
