"""standsfor inside other pipelines: the modules `spacy`, `langchain` and `llamaindex`, and query expansion."""

from typing import TYPE_CHECKING

__all__ = ["QueryExpander"]

if TYPE_CHECKING:
    from standsfor.integrations.queries import QueryExpander
else:
    # spaCy imports this package for every pipeline that it makes, so the dictionaries load on use.
    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from standsfor.integrations.queries import QueryExpander

        return QueryExpander
