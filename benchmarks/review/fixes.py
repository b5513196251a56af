"""Runs `check --fix` on copies of the real works, and tests its promises.

A Word file gets tracked changes in a copy, which is read as if they were accepted. Other works that cannot be
rewritten, such as JATS files, are saved as plain text first.
`--draw N` prints that many of the fixes, chosen at random, for judging.
"""

import random
import shutil
import tempfile
import time
from collections import Counter
from pathlib import Path
from unittest.mock import patch

from click.testing import CliRunner
from works import parser_for, works

import standsfor
from standsfor.cli.main import cli
from standsfor.formats import format_of
from standsfor.formats.edits import edited
from standsfor.review.checking import findings_in
from standsfor.review.mending import mend
from standsfor.text.short_forms import short_form_key


def copies(work, folder):
    """The name of each document's copy."""
    for number, document in enumerate(work.documents):
        place = folder / str(number)
        place.mkdir()
        if not format_of(document).escape and not document.id.endswith(".docx"):
            (place / "text.txt").write_text(document.text, encoding="utf-8")
            yield str(place / "text.txt")
            continue
        source = Path(document.id)
        if source.suffix == ".tex":
            shutil.copytree(
                source.parent, place, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".git", "*.p[dn][fg]")
            )
        shutil.copyfile(source, place / source.name)
        for file in place.rglob("*"):
            file.chmod(0o700)
        yield str(place / source.name)


def fix(names, is_site):
    """The exit status. A Word file's copy takes its place."""
    copy = Path(names[0]).with_name("copy.docx") if names[0].endswith(".docx") else None
    command = ["check", *names, "--fix", "--site" if is_site else "--one-work", *(["-o", str(copy)] if copy else [])]
    status = CliRunner().invoke(cli, command, catch_exceptions=False).exit_code
    if copy and copy.exists():
        copy.replace(names[0])
    return status


def contents(folder):
    files = (file for file in folder.rglob("*.*") if file.is_file())
    return {file: next(standsfor.read(file)).text if file.suffix == ".docx" else file.read_bytes() for file in files}


def faults(names, is_site):
    found = standsfor.check([next(standsfor.read(name)) for name in names], site=is_site)
    return found, Counter((each.document, each.rule, short_form_key(each.short_form)) for each in found)


def shown(finding, texts):
    """Each place that the fix changes, before and after. `texts` has each document as it then was."""
    lines = [f"{finding.rule} {finding.short_form}"]
    places = []
    for each in finding.edits:
        last = places[-1][-1] if places else None
        if last and last.document == each.document and each.span[0] - last.span[1] < 6:
            places[-1].append(each)
        else:
            places.append([each])
    for edits in places:
        text, start, end = texts[edits[0].document], edits[0].span[0], edits[-1].span[1]
        new = edited(text[:end], (each.edit for each in edits))[start:]
        markup = f" = {edits[-1].markup}" if edits[-1].markup else ""
        around = text[max(0, start - 70) : start], text[start:end], text[end : end + 50]
        lines.append("    " + " ".join(f"{around[0]}⟦{around[1]} → {new}{markup}⟧{around[2]}".split()))
    return "\n".join(lines)


def measure(names, is_site, folder):
    """The counts for what is checked together, and its fixes."""
    made, texts = [], {}

    def checked(results, settings):
        found = findings_in(results, settings)
        current = {result.document.id: result.document.text for result in results}
        texts.update((id(finding), (finding, current)) for finding, _ in found)
        return found

    def recorded(*arguments, **options):
        mended = mend(*arguments, **options)
        made.extend(mended.made)
        return mended

    before, old = faults(names, is_site)
    start = time.process_time()
    with (
        patch("standsfor.cli.checker.mend", recorded),
        patch("standsfor.writers.word_mending.mend", recorded),
        patch("standsfor.review.mending.findings_in", checked),
    ):
        status = fix(names, is_site)
    seconds = time.process_time() - start
    (after, new), mended = faults(names, is_site), contents(folder)
    fix(names, is_site)
    counts = {
        "findings": len(before),
        "safe": sum(each.is_safe for each in before),
        "fixes": len(made),
        "left": len(after),
        "safe left": sum(each.is_safe for each in after),
        "new": (new - old).total(),
        "changed again": sum(data != mended[file] for file, data in contents(folder).items()),
        "errors": int(status == 2),
        "seconds": round(seconds, 1),
    }
    for each in after:
        if each.is_safe:
            print(f"  safe, but left: {each.rule}: {each.message}")
    return Counter(counts), [shown(*texts[id(finding)]) for finding, _ in made]


def main():
    parser = parser_for(__doc__)
    parser.add_argument("--draw", type=int, default=0)
    parser.add_argument("--only", default="", help="the kinds of work, such as thesis,site")
    arguments = parser.parse_args()
    total, fixes = Counter(), []
    for work in works(arguments):
        if arguments.only and work.kind not in arguments.only:
            continue
        counts, is_site = Counter(), work.kind == "site"
        with tempfile.TemporaryDirectory() as folder:
            names = list(copies(work, Path(folder)))
            for unit in [names] if len(work.units) == 1 else ([name] for name in names):
                more, made = measure(unit, is_site, Path(folder))
                counts.update(more)
                fixes += (f"{work.name}: {each}" for each in made)
        print(f"{work.name:20}", dict(+counts), flush=True)
        total.update(counts)
    print(f"{'all':20}", dict(total))
    for number, fix in enumerate(random.Random(arguments.seed).sample(fixes, min(arguments.draw, len(fixes))), 1):
        print(number, fix)


if __name__ == "__main__":
    main()
