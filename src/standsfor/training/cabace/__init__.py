"""The stages that train a CABACE network."""
