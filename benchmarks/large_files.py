"""Time for a 300-page PDF, and peak memory for a stream of JSONL and of MEDLINE, through `standsfor extract`.

python benchmarks/large_files.py DATA [--megabytes 1000] [--only pdf|jsonl|medline]
"""

import argparse
import gzip
import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path

import pypdfium2

COMMAND = [sys.executable, "-c", "from standsfor.cli.main import main; main()", "extract", "--format", "jsonl"]


def measure(title, arguments, blocks=()):
    """Run the command with `blocks` on its standard input."""
    start = time.perf_counter()
    process = subprocess.Popen([*COMMAND, *arguments], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)
    with process.stdin:
        process.stdin.writelines(blocks)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{title}: the command failed")
    wall, cpu = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    print(f"{title}: {wall:.1f} s ({cpu:.1f} s of CPU), peak memory {usage.ru_maxrss / 1000:.0f} MB")


def long_pdf(data, path, pages=300):
    """The sample articles, one after another."""
    articles = cycle([pypdfium2.PdfDocument(file) for file in sorted(data.glob("documents/pdf-with-jats/*.pdf"))])
    whole = pypdfium2.PdfDocument.new()
    while len(whole) < pages:
        article = next(articles)
        whole.import_pages(article, list(range(min(len(article), pages - len(whole)))))
    whole.save(path)


def jsonl_blocks(data, size):
    while size > 0:
        with gzip.open(data / "text/arxiv-abstracts.jsonl.gz") as file:
            while size > 0 and (block := b"".join(file.readlines(1 << 20))):
                size -= len(block)
                yield block


def medline_blocks(data, size):
    sample = gzip.decompress((data / "documents/medline/pubmed26n1335.xml.gz").read_bytes())
    start, end = sample.index(b"<PubmedArticle>"), sample.rindex(b"</PubmedArticle>") + len(b"</PubmedArticle>")
    yield sample[:start]
    yield from [sample[start:end]] * (size // (end - start) + 1)
    yield b"</PubmedArticleSet>"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--megabytes", type=int, default=100, help="the size of each stream")
    parser.add_argument("--only", choices=["pdf", "jsonl", "medline"])
    arguments = parser.parse_args()
    # The streams go first: a child's peak memory is never below its parent's.
    for name, blocks in (("jsonl", jsonl_blocks), ("medline", medline_blocks)):
        if arguments.only in (None, name):
            stream = blocks(arguments.data, arguments.megabytes * 10**6)
            measure(f"{arguments.megabytes} MB of {name}", ["-", "--input-format", name], stream)
    if arguments.only in (None, "pdf"):
        with tempfile.TemporaryDirectory() as folder:
            long_pdf(arguments.data, Path(folder, "long.pdf"))
            measure("300 pages of PDF", [f"{folder}/long.pdf"])


if __name__ == "__main__":
    main()
