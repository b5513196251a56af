import pytest

import standsfor

HOUSE = {
    "SLA": "service-level agreement",
    "MFA": "multi-factor authentication",
    "2FA": "use MFA",
    "SaaS": "software as a service",
    "e-ID": "use eID",
}
SLA = "We signed a service level agreement (SLA) in May. The SLA holds. "
RPO = "We set a recovery point objective (RPO) too. The RPO holds. "


@pytest.fixture
def house(tmp_path):
    (tmp_path / "house.csv").write_text("acronym,meaning\n" + "".join(f"{a},{b}\n" for a, b in HOUSE.items()))
    return tmp_path / "house.csv"


def found(text, **settings):
    return [(finding.rule, finding.short_form, finding.suggestion) for finding in standsfor.check(text, **settings)]


@pytest.mark.parametrize(
    ("text", "findings"),
    [
        (SLA, []),
        (SLA.replace("agreement", "accord"), [("unapproved", "SLA", "service-level agreement")]),
        ("Turn on 2FA today. With 2FA you are safe.", [("unapproved", "2FA", "MFA")]),
        ("Bring your e-ID with you.", [("unapproved", "e-ID", "eID")]),
        ("Run `2FA` to see it.", []),
        ("We use multi-factor authentication (MUFA). The MUFA works.", [("unapproved", "MUFA", "MFA")]),
        ("We sell software as a service (SAAS). The SAAS sells.", [("unapproved", "SAAS", "SaaS")]),
        ("We signed the SLA in May.", [("undefined", "SLA", "service-level agreement")]),
    ],
)
def test_the_approved_glossary_is_an_authority(house, text, findings):
    assert found(text, approved=house) == findings


def test_a_ban_in_favour_of_a_banned_form_is_refused(tmp_path):
    (tmp_path / "house.csv").write_text("acronym,meaning\nAB,use CD\nCD,use AB\n")
    with pytest.raises(standsfor.InputError, match="bans too"):
        standsfor.check("", approved=tmp_path / "house.csv")


@pytest.mark.parametrize(
    ("rule", "faulty", "suggestion", "fine"),
    [
        ("article", "We need a SLA now.", "an", "We need an SLA, a SIM, a NASA badge, a URL and a type A SLA now."),
        ("article", "It has an URL in it.", "a", "It is an FAQ or a FAQ."),
        ("apostrophe-plural", "We have two SLA's now.", "SLAs", "The SLA's terms are short."),
        ("apostrophe-plural", "The SLA’s are short.", "SLAs", "Each SLA’s and its terms."),
        ("redundant-word", "The SLA agreement is short.", "SLA", "The SLA terms are short."),
        ("redundant-word", "Both SLA agreements are short.", "SLAs", "Read the SLA. Agreement is rare."),
        ("redundant-word", "Type your PIN number there.", "PIN", "Type your PIN there."),
        ("definition-order", RPO + "We set an RTO (recovery time objective).", "recovery time objective (RTO)", RPO),
        (
            "long-form-case",
            RPO + "We set a Recovery Time Objective (RTO).",
            "recovery time objective",
            "Recovery time objectives (RTOs) come from the Quiet Zone Agency (QZA).",
        ),
        ("long-form-case", RPO + "We log the Mean Time To Repair (MTTR).", "mean time to repair", RPO),
        ("in-heading", "\n\n# The SLA in short\n\nIt is short.", "service level agreement", "\n\n# The PDF\n\nIt is."),
    ],
)
def test_a_rule_of_style_is_off_until_selected(tmp_path, rule, faulty, suggestion, fine):
    def suggestions(text, **settings):
        (tmp_path / "work.md").write_text(SLA + text, encoding="utf-8")
        return [new for name, _, new in found(standsfor.read(tmp_path / "work.md"), **settings) if name == rule]

    assert suggestions(faulty) == []
    assert suggestions(faulty, extend_select=rule) == [suggestion]
    assert suggestions(fine, select=rule) == []


def test_the_pages_of_a_site_are_read_in_any_order():
    pages = ["Read the SLA first.", SLA, SLA]
    assert found(pages, site=True) == [("defined-elsewhere", "SLA", "service level agreement")]
    assert found(pages, site=True, ignore="defined-elsewhere") == []


def test_each_page_of_a_sphinx_site_needs_its_own_definitions(tmp_path):
    pages = {
        "index": ".. toctree::\n\n   early\n   terms\n   again",
        "early": "Early\n=====\n\nRead the SLA first.",
        "terms": f"Terms\n=====\n\n{SLA}\n\n.. toctree::\n\n   inner\n\nSign the SLA today.",
        "inner": "Inner\n=====\n\nKeep the SLA at hand.",
        "again": "Again\n=====\n\n.. include:: note.inc\n\nRenew the SLA in June.",
    }
    for name, text in pages.items():
        (tmp_path / f"{name}.rst").write_text(text)
    (tmp_path / "note.inc").write_text(SLA)
    findings = standsfor.check(standsfor.read(tmp_path / "index.rst"), site=True)
    assert [(each.rule, each.location.file) for each in findings] == [
        ("defined-elsewhere", str(tmp_path / name)) for name in ("early.rst", "inner.rst")
    ]


def test_the_glossary_of_a_site_is_elsewhere_too():
    listed = "Abbreviations\n\nSLA: service level agreement\nRPO: recovery point objective\n"
    assert [rule for rule, *_ in found(["Read the SLA and the RPO.", listed], site=True)] == ["defined-elsewhere"] * 2


def test_the_glossary_of_a_site_need_not_list_what_a_page_defines():
    pages = [
        SLA + "Read about the RPO.",
        "Abbreviations\n\nRPO: recovery point objective\nRTO: recovery time objective\n",
    ]
    assert ("list-mismatch", "SLA", "service level agreement") in found(pages)
    assert "SLA" not in [form for _, form, _ in found(pages, site=True)]


def test_a_description_of_a_page_needs_no_definitions(tmp_path):
    def rules(field):
        (tmp_path / "page.md").write_text(f"---\n{field}: Learn how the SLA is agreed with a client.\n---\n{SLA}")
        return [rule for rule, *_ in found(standsfor.read(tmp_path / "page.md"), extend_select="in-heading")]

    assert (rules("description"), rules("abstract")) == ([], ["undefined"])


def test_an_undeclared_key_gets_the_nearest(tmp_path):
    body = r"\newacronym{valve}{RV}{relief valve}\begin{document}The \gls{valve} and \gls{valev} open.\end{document}"
    (tmp_path / "work.tex").write_text(r"\documentclass{article}\usepackage{glossaries}" + body)
    assert found(standsfor.read(tmp_path / "work.tex")) == [("undeclared-key", "valev", "valve")]
