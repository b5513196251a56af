import os

import pytest

# Before the frameworks are imported, which read these once.
os.environ.update(LANGSMITH_TRACING="false", LANGCHAIN_TRACING_V2="false", HF_DATASETS_OFFLINE="1")


@pytest.fixture
def glossary(tmp_path):
    path = tmp_path / "glossary.csv"
    path.write_text("Acronym,Meaning\nHRU,heat recovery unit\nBMS,building management system\n", encoding="utf-8")
    return path


@pytest.fixture
def manual():
    """Three paragraphs, each under 100 characters: a definition, nothing, and a use."""
    return (
        "Every flat has a heat recovery unit (HRU) above the kitchen door, behind a panel.\n\n"
        "The tenants pay their rent on the first day of the month, at the office by the gate.\n\n"
        "Clean the HRU twice a year. Older HRUs hum, and the BMS then raises an alarm."
    )
