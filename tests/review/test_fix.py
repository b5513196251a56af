import json
from pathlib import Path

import pytest

import standsfor
from standsfor.formats.editing import FileDraft
from standsfor.formats.edits import edited
from standsfor.review.fixes import edits_of
from standsfor.review.mending import make_fixes

HRU = "A heat recovery unit (HRU) warms the air. Each HRU has a fan."
CASES = {
    "move up": (
        "We fitted an HRU in the roof. The heat recovery unit (HRU) warms the air.",
        "We fitted a heat recovery unit (HRU) in the roof. The HRU warms the air.",
    ),
    "capital and plural": (
        "HRUs are cheap to run. We fitted a heat recovery unit (HRU) in the roof.",
        "Heat recovery units (HRUs) are cheap to run. We fitted an HRU in the roof.",
    ),
    "from a plural": (
        "We fitted one HRU in the roof. Heat recovery units (HRUs) are cheap to run.",
        "We fitted one heat recovery unit (HRU) in the roof. HRUs are cheap to run.",
    ),
    "a name's article": (
        "The data came from CWRA in May. We paid the Coastal Wetland Restoration Agency (CWRA) for it.",
        "The data came from the Coastal Wetland Restoration Agency (CWRA) in May. We paid CWRA for it.",
    ),
    "the article of the definition": (
        "Small firms pay less under FRS. They join the flat rate scheme (FRS) in May.",
        "Small firms pay less under the flat rate scheme (FRS). They join the FRS in May.",
    ),
    "repeat": (f"{HRU} We sold a heat recovery unit (HRU) in May.", f"{HRU} We sold an HRU in May."),
    "repeat, short form first": (f"{HRU} We sold an HRU (heat recovery unit) in May.", f"{HRU} We sold an HRU in May."),
    "unused": ("The signal-to-noise ratio (SNR) was low.", "The signal-to-noise ratio was low."),
    "reused": (
        f"{HRU} Heat recovery units are small, and a heat recovery unit's case is white.",
        f"{HRU} HRUs are small, and an HRU's case is white.",
    ),
    "a plural long form": (
        "Support vector machines (SVM) are old. An SVM is fast. We trained two support vector machines (SVM).",
        "Support vector machines (SVM) are old. An SVM is fast. We trained two SVMs.",
    ),
    "a habit": (HRU + " We saw the heat recovery unit there." * 5, HRU + " We saw the HRU there." * 5),
    "spelling": (f"{HRU} The H.R.U. is small, as is any other H.R.U.", f"{HRU} The HRU is small, as is any other HRU."),
    "one fix calls for another": (
        "We fitted an HRU. It was a heat recovery unit for the roof. Our heat recovery unit (HRU) warms the air.",
        "We fitted a heat recovery unit (HRU). It was an HRU for the roof. Our HRU warms the air.",
    ),
}
GLS = "\\documentclass{article}\n%s\n\\begin{document}\n%s\n\\end{document}\n"


def fixed(run, text, *options, name="a.md", **files):
    run("check", name, "--fix", *options, files={name: text, **files})
    return Path(name).read_bytes().decode()


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.tex", "a.rst", "a.adoc", "a.typ"])
@pytest.mark.parametrize("case", CASES)
def test_a_fix_leaves_nothing_to_find_or_change(run, case, name):
    before, after = CASES[case]
    assert fixed(run, f"{before}\r\n", name=name) == f"{after}\r\n"
    again = run("check", name, "--diff")
    assert (again.exit_code, again.output) == (0, "")


def test_edits_need_no_file():
    before, after = CASES["move up"]
    (finding,) = edits_of(standsfor.check(before))
    assert edited(before, (each.edit for each in finding.edits)) == after
    assert finding.action == "Move the definition of HRU to its first use"


def test_diff_changes_nothing(run):
    before, after = CASES["unused"]
    result = run("check", "a.md", "--diff", files={"a.md": f"{before}\n"})
    assert (result.exit_code, Path("a.md").read_text()) == (1, f"{before}\n")
    assert f"-{before}\n+{after}\n" in result.stdout
    assert result.stderr == "standsfor: would fix 1 finding; 0 would be left\n"


def test_a_guess_is_written_only_on_request(run):
    text = "We fitted a GMM to the calls. The GMM had four parts, and each GMM took a day to fit.\n"
    options, files = ("--dictionary", "g.csv"), {"g.csv": "GMM,Gaussian mixture model\n"}
    assert fixed(run, text, *options, **files) == text
    assert fixed(run, text, *options, "--unsafe-fixes").startswith("We fitted a Gaussian mixture model (GMM) to the")


@pytest.mark.parametrize(
    ("declaration", "one", "many"),
    [
        ("\\usepackage{glossaries}\\newacronym{hru}{HRU}{heat recovery unit}", "\\gls{hru}", "\\glspl{hru}"),
        ("\\usepackage{acro}\\DeclareAcronym{hru}{short=HRU, long=heat recovery unit}", "\\ac{hru}", "\\acp{hru}"),
    ],
)
def test_a_work_that_uses_commands_gets_commands(run, declaration, one, many):
    body = f"The {one} warms the air. The %s is small, and all %s are white."
    text = GLS % (declaration, body % ("heat recovery unit", "heat recovery units"))
    assert fixed(run, text, name="a.tex") == GLS % (declaration, body % (one, many))


def test_a_command_prints_the_plural_that_is_declared(run):
    declaration = "\\usepackage{acro}\\DeclareAcronym{k}{short=UFO,long=unknown flying object,short-plural-form=UFOes}"
    body = "The \\ac{k} came. All \\acp{k} are fast. We saw two %s in May."
    text = GLS % (declaration, body % "unknown flying objects")
    assert fixed(run, text, name="a.tex") == GLS % (declaration, body % "\\acp{k}")


def test_a_greek_letter_is_written_so_that_pdflatex_prints_it(run):
    text = GLS % ("", "The AFP level rose in the mice. The AFP level fell, and each AFP test was done twice.")
    mended = fixed(run, text, "--approved", "g.csv", name="a.tex", **{"g.csv": "AFP,α-fetoprotein\n"})
    assert "The \\ensuremath{\\alpha}-fetoprotein (AFP) level rose" in mended


def test_a_chosen_fix_is_made_whole_or_not_at_all(tmp_path):
    first, second = tmp_path / "1.md", tmp_path / "2.md"
    first.write_text("We fitted an HRU in the roof. The signal-to-noise ratio (SNR) was low.\n")
    second.write_text("The heat recovery unit (HRU) warms the air.\n")
    documents = [next(standsfor.read(file)) for file in (first, second)]

    class Unproven(FileDraft):
        def apply(self, edits):
            self.left_out = set(edits)

    drafts = {str(first): FileDraft(documents[0]), str(second): Unproven(documents[1])}
    assert [fix.short_form for fix in make_fixes(drafts, standsfor.check(documents))] == ["SNR"]
    assert drafts[str(first)].contents() == b"We fitted an HRU in the roof. The signal-to-noise ratio was low.\n"


def test_a_definition_moves_between_files_with_its_markup(run):
    files = {"b.tex": "The \\emph{in situ} heat pump (ISHP) warms the air.\n"}
    main = fixed(run, GLS % ("", "We fitted the ISHP in May.\n\n\\input{b}"), name="a.tex", **files)
    assert "We fitted the \\emph{in situ} heat pump (ISHP) in May." in main
    assert Path("b.tex").read_text() == "The ISHP warms the air.\n"


def test_the_files_of_one_work_are_mended_together(run):
    files = {"1.md": "We fitted an HRU in the roof.\n", "2.md": "The heat recovery unit (HRU) warms the air.\n"}
    assert run("check", "1.md", "2.md", "--one-work", "--fix", files=files).exit_code == 0
    assert Path("1.md").read_text() + Path("2.md").read_text() == CASES["move up"][1].replace(". ", ".\n") + "\n"


@pytest.mark.parametrize(
    "text",
    [
        "We fitted an HRU in the roof. The [heat recovery unit](https://example.org/a) (HRU) warms the air.",
        "We fitted an HRU in the roof.\n\nThe heat recovery unit (HRU) warms the air. <!-- standsfor: ignore -->",
        "The signal-to-noise ratio (SNR) was low.\n\n$$\\mathrm{SNR} = 3$$",
        "We took the diastolic blood pressure (DBP). The DBP was low. Both systolic and diastolic blood pressure fell.",
        "Cheap ways to fit an HRU\n\nThe heat recovery unit (HRU) warms the air. Each HRU has a fan.",
        f"{HRU}\n\nFigure 2: We show a heat recovery unit (HRU) from above.",
        f"{HRU}\n\nFig 2\n\nThe roof.\n\nWe show a heat recovery unit (HRU) from above.",
        f"{HRU} We read the Standard Guide to Heat Recovery Units in May.",
        f"{HRU} This box is known as a heat recovery unit (HRU) in the trade.",
        "We built it with the Glasgow Haskell Compiler (GHC) in May.",
        "Costs rose (mostly for the HRU) in May. The heat recovery unit (HRU) warms the air.",
        "We start by fitting HRU in the roof. A heat recovery unit (HRU) is cheap.",
        "We saw the HRU's fan. The heat recovery unit (HRU) warms the air.",
        f"{HRU} The term HRU refers to a new kind of heat recovery unit in the trade.",
        f"{HRU} We sold the warm box (heat recovery unit) in May.",
        "We added potassium (K) to the soil. The K was taken up. We added more potassium in May.",
        "We made extracts of leaves (EL) in May. The EL was green. We dried the extracts of leaves and roots.",
        "We guard the site against cross-site scripting (XSS) at all times.",
        "We met the time and materials (T&M) rule. A T&M is cheap. We sold two time and materials (T&M) in May.",
        "We built an AST or abstract syntax tree of it. It was big. The abstract syntax tree (AST) was kept.",
    ],
    ids="""link silenced formula shared-noun title caption label name words tool brackets article possessive explained
        gloss one-word shared-tail no-initials odd-plural beside""".split(),
)
def test_what_is_left_to_a_person(run, text):
    assert fixed(run, text) == text
    assert not any(each.is_safe for each in standsfor.check(standsfor.read("a.md")))


STORE = "We keep it in Team File Store (TFS) now. We like TFS, and we pay for TFS."
DOUBTFUL = {
    "a standard's title": f"{HRU} It was tested to EN 308-2: Methods for rating a heat recovery unit in winter.",
    "a title before its address": f"{HRU} Why we chose a heat recovery unit (HRU), online at https://example.org/a.",
    "a long quotation": f"{HRU} She wrote, “{'It is late. ' * 40}We never ordered a heat recovery unit for you.”",
    "a firm's spelling": f"{HRU} We bought it from the firm Northern HrU Supplies in May.",
    "a menu's label": f"{STORE} You then pick Sharing in Team File Store and save it.",
    "a description": f"{HRU} Heat recovery units are a kind of box with two fans.",
    "a word of the term": f"{HRU} That is why we say 'recovery' when we sell a heat recovery unit to you.",
    "the short form as a word": f"You may meet the term HRU in a catalogue. {HRU}",
    "a plural title for one person": "We asked our SSO to sign it. Site Safety Officers (SSO) sign, as all SSOs must.",
    "a plural for one thing": "Our SVM is fast to train. We like support vector machines (SVM) for that.",
    "a name before its verb": "CWRA expects a flood.\n\nCoastal Wetland Restoration Agency (CWRA) staff are ready.",
    "two letters for a qualifier": "Lines are high speed (HS) or slow. We like HS best. We took a high-speed train.",
}


@pytest.mark.parametrize("case", DOUBTFUL)
def test_a_doubtful_edit_is_offered_but_not_made(run, case):
    assert fixed(run, DOUBTFUL[case], name="a.txt") == DOUBTFUL[case]
    assert [each.is_safe for each in standsfor.check(standsfor.read("a.txt")) if each.edits] == [False]


def test_a_quotation_that_has_closed_stops_no_fix(run):
    text = HRU + ' She wrote "yes" and “soon”, so we sold %s in May.'
    assert fixed(run, text % "a heat recovery unit") == text % "an HRU"


def test_a_fix_that_would_bring_a_new_finding_is_left_out(run):
    listed = "# Abbreviations\n\nSNR: signal-to-noise ratio\n\nHRU: heat recovery unit\n\n# Text\n\n"
    text = f"{listed}The signal-to-noise ratio (SNR) was low. {HRU} We sold a heat recovery unit (HRU) in May.\n"
    assert fixed(run, text) == text.replace("sold a heat recovery unit (HRU)", "sold an HRU")


def test_records_are_mended_one_by_one(run):
    before, after = (json.dumps({"id": "x", "text": text}) + "\n" for text in CASES["unused"])
    assert fixed(run, before * 2, name="a.jsonl") == after * 2


def test_a_file_that_cannot_be_rewritten_is_still_checked(run):
    result = run("check", "a.html", "--fix", files={"a.html": f"<p>{CASES['unused'][0]}</p>"})
    assert (result.exit_code, "unused" in result.stdout, "can be rewritten" in result.stderr) == (2, True, True)
    assert run("check", ".", "--fix").exit_code == 1


def test_a_run_that_is_cut_short_leaves_the_file_whole(run, monkeypatch):
    def die(self, data):
        with self.open("wb") as file:
            file.write(data[:5])
        raise KeyboardInterrupt

    before = CASES["unused"][0]
    run("check", "a.md", files={"a.md": before})
    monkeypatch.setattr(Path, "write_bytes", die)
    assert run("check", "a.md", "--fix").exit_code
    assert [(file.name, file.read_text()) for file in Path().iterdir()] == [("a.md", before)]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("An HRU is cheap. We fitted a \\gls{hru}.", "A \\gls{hru} is cheap. We fitted an \\gls{hru}."),
        ("HRUs are cheap. We fitted the \\gls{hru}.", "\\Glspl{hru} are cheap. We fitted the \\gls{hru}."),
        (
            "The heat recovery unit (HRU) is cheap. We fitted the \\gls{hru}.",
            "The \\gls{hru} is cheap. We fitted the \\gls{hru}.",
        ),
        (
            "The \\gls{hru} is cheap. We sold a heat recovery unit (HRU).",
            "The \\gls{hru} is cheap. We sold an \\gls{hru}.",
        ),
    ],
)
def test_a_typed_form_gives_way_to_its_command(run, before, after):
    declaration = "\\newacronym{hru}{HRU}{heat recovery unit}"
    assert fixed(run, GLS % (declaration, before), "--strict", "--unsafe-fixes", name="a.tex") == GLS % (
        declaration,
        after,
    )


def test_an_approved_meaning_is_declared_where_the_others_are(run):
    hru, gmm = "\\newacronym{hru}{HRU}{heat recovery unit}", "\\newacronym{gmm}{GMM}{Gaussian mixture model}"
    body = "The \\gls{hru} is loud, as each \\gls{hru} is. We fitted a %s to it. The GMM had four parts."
    text = fixed(
        run, GLS % (hru, body % "GMM"), "--approved", "g.csv", name="a.tex", **{"g.csv": "GMM,Gaussian mixture model\n"}
    )
    assert text == GLS % (f"{gmm}\n{hru}", body % "\\gls{gmm}")


SLA = "We signed a service level agreement (SLA) in May. The SLA is short."


@pytest.mark.parametrize(
    ("rule", "before", "after"),
    [
        ("article", f"{SLA} A SLA binds us, as a SLA must.", f"{SLA} An SLA binds us, as an SLA must."),
        ("apostrophe-plural", f"{SLA} Two SLA's are new.", f"{SLA} Two SLAs are new."),
        ("redundant-word", f"{SLA} Our SLA agreements are new.", f"{SLA} Our SLAs are new."),
        (
            "definition-order",
            f"{SLA} {HRU} An RPO (recovery point objective) is set.",
            f"{SLA} {HRU} A recovery point objective (RPO) is set.",
        ),
        (
            "long-form-case",
            f"{SLA} {HRU} We set a Recovery Point Objective (RPO).",
            f"{SLA} {HRU} We set a recovery point objective (RPO).",
        ),
        (
            "in-heading",
            f"# Signing an SLA With Care\n\n{SLA}",
            f"# Signing a Service Level Agreement With Care\n\n{SLA}",
        ),
        ("unapproved", "We get personal time off (PTO). Take PTO soon.", "We get paid time off (PTO). Take PTO soon."),
        (
            "unapproved",
            "The power take-out shaft (PTO) spins. Oil the PTO.",
            "The power take-out shaft (PTO) spins. Oil the PTO.",
        ),
        ("unapproved", "Turn on a 2FA check, since 2FA helps.", "Turn on an MFA check, since MFA helps."),
        ("undefined", "Ask for PTO in May, as PTO is scarce.", "Ask for paid time off (PTO) in May, as PTO is scarce."),
        ("undefined,unused", "Ask for PTO in May.", "Ask for paid time off in May."),
    ],
)
def test_a_house_style(run, rule, before, after):
    files = {"g.csv": "PTO,paid time off\nMFA,multi-factor authentication\n2FA,use MFA\n"}
    assert fixed(run, before, "--select", rule, "--approved", "g.csv", **files) == after


def test_a_word_file_gets_the_fixes_that_others_call_for(run):
    from docx import Document

    before, after = CASES["one fix calls for another"]
    document = Document()
    document.add_paragraph(before)
    document.save("a.docx")
    assert run("check", "a.docx", "--fix", "--output", "b.docx").exit_code == 0
    assert [next(standsfor.read(name)).text for name in ("a.docx", "b.docx")] == [before, after]
    assert len(Document("b.docx").comments) == 2
    assert "--output COPY.docx" in run("check", "a.docx", "--fix").stderr


def test_a_definition_that_would_double_a_word_is_not_made_unseen(run):
    text = "We ran the HRU unit all day. The heat recovery unit (HRU) warms the air."
    assert fixed(run, text) == text
