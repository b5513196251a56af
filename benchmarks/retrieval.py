"""Measures BM25 search over chunks, with and without expansions: python benchmarks/retrieval.py DATA"""

import argparse
import random
import re
import tempfile
from collections import defaultdict
from functools import cache
from pathlib import Path

import numpy as np
import pyab3p
from langchain_core.documents import Document
from langchain_text_splitters import RecursiveCharacterTextSplitter
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, CountVectorizer

import standsfor
from standsfor.integrations import QueryExpander
from standsfor.integrations.langchain import AcronymTransformer

TOP = 10
PHRASES = 2000


def words(text):
    return re.findall(r"\w+", text.lower())


class Index:
    """Okapi BM25 with Lucene's settings, on words in small letters and without stemming."""

    def __init__(self, texts, k1=1.2, b=0.75):
        vectorizer = CountVectorizer(analyzer=words, dtype=np.float32)
        self._weights = counts = vectorizer.fit_transform(texts).tocsc()
        self._columns = vectorizer.vocabulary_
        lengths = np.asarray(counts.sum(axis=1)).ravel()
        holding = np.diff(counts.indptr)
        rarity = np.repeat(np.log(1 + (len(texts) - holding + 0.5) / (holding + 0.5)), holding)
        damping = k1 * (1 - b + b * lengths[counts.indices] / lengths.mean())
        counts.data = rarity * counts.data / (counts.data + damping)

    def _postings(self, word):
        column = self._columns.get(word)
        rows = slice(0, 0) if column is None else slice(*self._weights.indptr[column : column + 2])
        return self._weights.indices[rows], self._weights.data[rows]

    def holding_all(self, query):
        return set.intersection(*(set(self._postings(word)[0].tolist()) for word in words(query)))

    def search(self, query):
        scores = np.zeros(self._weights.shape[0])
        for rows, weights in map(self._postings, words(query)):
            scores[rows] += weights
        best = np.flatnonzero(scores >= max(np.partition(scores, -TOP)[-TOP], 1e-9))
        return set(best[np.argsort(-scores[best], kind="stable")[:TOP]].tolist())


class Judge:
    """Makes the queries and their relevant chunks, from Ab3P's pairs and the chunks as the splitter made them."""

    def __init__(self, articles, chunks):
        self._articles = articles
        self._texts = [chunk.page_content for chunk in chunks]
        self._plain = [f" {' '.join(words(text))} " for text in self._texts]
        self._index = Index(self._texts)
        self._rows = defaultdict(list)
        for row, chunk in enumerate(chunks):
            self._rows[chunk.metadata["source"]].append(row)
        self.long_forms = self._long_forms()

    def _spelling(self, phrase):
        return {row for row in self._index.holding_all(phrase) if f" {phrase} " in self._plain[row]}

    def _long_forms(self):
        """A chunk is relevant if it has the long form, or has the short form and its article defines it so."""
        ab3p, relevant = pyab3p.Ab3p(), defaultdict(set)
        for article in self._articles:
            paragraphs = (" ".join(line.split()) for line in article.text.splitlines())
            pairs = {(pair.short_form, pair.long_form) for text in paragraphs for pair in ab3p.get_abbrs(text)}
            for short_form, long_form in sorted(pairs):
                use = re.compile(rf"(?<!\w){re.escape(short_form)}s?(?!\w)")
                rows = (row for row in self._rows[article.id] if short_form in self._texts[row])
                relevant[" ".join(words(long_form))].update(row for row in rows if use.search(self._texts[row]))
        return {query: rows | self._spelling(query) for query, rows in relevant.items() if query and rows}

    def _has_acronym(self, text):
        plain = words(text)
        phrases = (" ".join(plain[start:end]) for end in range(len(plain) + 1) for start in range(end))
        return re.search(r"\w[A-Z]", text) or any(phrase in self.long_forms for phrase in phrases)

    def phrases(self):
        """Three running words from a random chunk, none a stop word. A chunk is relevant if it has them so."""
        chance, relevant = random.Random(0), {}
        while len(relevant) < PHRASES:
            running = chance.choice(self._texts).split()
            start = chance.randrange(len(running))
            three = [word for word in running[start : start + 3] if word.isalpha()]
            if len(three) == 3 and ENGLISH_STOP_WORDS.isdisjoint(map(str.lower, three)):
                query = " ".join(three)
                if not self._has_acronym(query):
                    relevant[query] = self._spelling(" ".join(words(query)))
        return relevant

    def titles(self):
        """An article's title. All its chunks are relevant."""
        titles = {article.text.partition("\n")[0]: set(self._rows[article.id]) for article in self._articles}
        return {title: rows for title, rows in titles.items() if not self._has_acronym(title)}


def report(name, relevant, setups):
    possible = np.array([min(TOP, len(rows)) for rows in relevant.values()])
    sizes = np.array([len(rows) for rows in relevant.values()])
    print(f"{name}: {len(relevant):,} queries; uncapped recall can reach {np.mean(possible / sizes):.3f}")
    draws = np.random.default_rng(0).integers(len(relevant), size=(1000, len(relevant)))
    baseline = None
    for setup, (index, rewrite) in setups.items():
        hits = np.array([len(index.search(rewrite(query)) & rows) for query, rows in relevant.items()])
        recall = hits / possible
        baseline = recall if baseline is None else baseline
        low, high = 100 * np.percentile((recall - baseline)[draws].mean(axis=1), [2.5, 97.5])
        print(
            f"  {setup:17} recall at {TOP} {recall.mean():.3f}, {100 * (recall - baseline).mean():+.1f} points"
            f" ({low:+.1f} to {high:+.1f}), misses x{(1 - recall.mean()) / (1 - baseline.mean()):.2f};"
            f" uncapped {np.mean(hits / sizes):.3f}"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--chunk-size", type=int, default=1000)
    options = parser.parse_args()
    articles = list(standsfor.read(options.data / "text" / "open-access-articles.jsonl.gz"))
    documents = [Document(article.text, metadata={"source": article.id}) for article in articles]
    splitter = RecursiveCharacterTextSplitter(chunk_size=options.chunk_size, chunk_overlap=options.chunk_size // 5)
    chunks = splitter.split_documents(documents)
    before = [chunk.page_content for chunk in chunks]
    after = [chunk.page_content for chunk in AcronymTransformer(splitter).split_documents(documents)]
    print(
        f"{len(chunks):,} chunks; expansions add {sum(map(len, after)) / sum(map(len, before)) - 1:.1%} to their text"
    )
    judge, plain, expanded = Judge(articles, chunks), Index(before), Index(after)
    with tempfile.TemporaryDirectory() as folder:
        expander = cache(QueryExpander(standsfor.mine(articles, Path(folder, "articles.sqlite"))))
        setups = {
            "neither": (plain, str),
            "expanded chunks": (expanded, str),
            "expanded queries": (plain, expander),
            "both": (expanded, expander),
        }
        report("long forms", judge.long_forms, setups)
        report("phrases without an acronym", judge.phrases(), setups)
        report("titles without an acronym", judge.titles(), setups)


if __name__ == "__main__":
    main()
