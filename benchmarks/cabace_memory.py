"""Peak memory and time of `standsfor extract --model cabace` on one document of 300 pages.

python benchmarks/cabace_memory.py DATA
"""

import argparse
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

import standsfor

PAGE_CHARACTERS = 3000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--pages", type=int, default=300)
    parser.add_argument("--model", default="cabace")
    options = parser.parse_args()
    size, text = options.pages * PAGE_CHARACTERS, ""
    for article in standsfor.read(options.data / "text" / "open-access-articles.jsonl.gz"):
        text += f"{article.text}\n\n"
        if len(text) >= size:
            break
    with tempfile.TemporaryDirectory() as folder:
        book = Path(folder, "book.txt")
        book.write_text(text[:size], encoding="utf-8")
        command = [sys.executable, "-c", "from standsfor.cli.main import main; main()", "extract", book]
        subprocess.run([*command, "--model", options.model, "--output", Path(folder, "found")], check=True)
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    print(f"{options.pages} pages: {megabytes:,.0f} MB at the peak, {usage.ru_utime + usage.ru_stime:.0f} s of CPU")


if __name__ == "__main__":
    main()
