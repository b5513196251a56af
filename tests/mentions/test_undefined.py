import pytest

from standsfor import Document
from standsfor.mentions import link
from standsfor.training.mention_words import mine_words


def found(text):
    return [mention.short_form for mention in link(Document("", text), [])]


ACRONYMS = """NASA UNESCO DNA WHO AIDS EU CD ML GPUs NeRF MoE LoRA mRNA IoT PhD B2B S2S 3GPP HSP70 COVID-19 SARS-CoV-2
GPT-3.5 t-SNE Bi-LSTM 5-HT MHC-II R&D AT&T I/O U.S. N.A.T.O. ООН НАТО ΔΝΤ ØPA""".split()  # noqa: SIM905

OTHERS = {
    "shouted": "Run SELECT and COMMIT with AUTOSAVE OFF. It is NOT HOT, it is AWFUL; DON'T go. Это ОЧЕНЬ важно.",
    "shouted, as the text itself shows": "Det er MEGET fint, og meget godt.",
    "a run of capitals": "The sign said KEEP QXZ AWAY FROM THE EDGE in red.",
    "headings": "1. SCOPE\n\nTHE QXZ METHOD\nORDRE DU JOUR\nОБЗОР ТЕМЫ\nText.",
    "numerals": "Henry VIII, World War II, stage IIIb, MMXXIV, Volume CD",
    "units": "10 GB, 16GB, 2 TB, 3 MHz, 5 kWh, 7 mM, pH 7, 9 AM, in MB/s",
    "formulas": "NaCl, CO2, H2O2 and MgCl2",
    "products": "PowerPoint, GitHub, iPhone, PyTorch, OpenAI, macOS, LaTeX, McDonald",
    "identifiers": "MAX_LEN getURL QXZ.md os.QXZ $QXZ 0xFF QXZ() PMC1234567 DMS-1546206 DD/MM/YYYY",
    "addresses": "https://a.org/QXZ me@QXZ.ORG.de x@y.org/QXZ /usr/QXZ (Austin, TX)",
    "people": "Smith JA, Brown KL, Li XY et al. JA, KL and MN drafted it with J.R.R. Tolkien.",
    "laboratory labels": "Figure S3A has Y181C, pUC19, XbaI and GAC TTC GAT.",
}


@pytest.mark.parametrize("acronym", ACRONYMS)
def test_acronyms(acronym):
    assert found(f"They wrote of {acronym} at length.") == [acronym]


@pytest.mark.parametrize("kind", OTHERS)
def test_what_is_no_acronym(kind):
    assert found(OTHERS[kind]) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("NATO-led anti-HIV work on TCP/IP, the EU's and l'ONU", ["NATO", "HIV", "TCP", "IP", "EU", "ONU"]),
        ("Clients MUST use TLS, and TB is a disease.", ["TLS", "TB"]),
        ("UNESCO, UNICEF, WHO\nBGP FSM", ["UNESCO", "UNICEF", "WHO", "BGP", "FSM"]),
        ("the mission (MONUSCO) left", ["MONUSCO"]),
        ("使用CNN和LSTM模型", ["CNN", "LSTM"]),
        ("We use TF - IDF , as before .", ["TF - IDF"]),
        ("It is not NLP - ML is wider.", ["NLP", "ML"]),
    ],
)
def test_extent(text, expected):
    assert found(text) == expected


def test_confidence_falls_as_a_form_looks_more_like_a_word():
    sure, pronounceable, word = (m.confidence for m in link(Document("", "an LSTM, a DARPA or a MAP"), []))
    assert 1 > sure > pronounceable > word > 0


def test_mining_tells_ordinary_words_from_those_also_used_as_acronyms():
    texts = ["a zorp and a blick"] * 8 + ["the ZORP and the QUAX"] * 4
    assert mine_words(texts) == {"ordinary words": ["blick"], "words that are also acronyms": ["zorp"]}
