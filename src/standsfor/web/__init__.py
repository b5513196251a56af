"""The page and the JSON API of `standsfor serve`. Only `app` and `schema` need FastAPI."""
