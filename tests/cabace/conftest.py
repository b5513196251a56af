import pytest
from cabace import toy


@pytest.fixture(scope="session")
def workshop(tmp_path_factory):
    """A folder with labelled data, a tiny encoder and a recipe."""
    pytest.importorskip("torch").set_num_threads(1)
    folder = tmp_path_factory.mktemp("workshop")
    toy.write_data(folder)
    toy.write_encoder(folder / "encoder")
    toy.write_recipe(folder)
    return folder


@pytest.fixture(scope="session")
def model(workshop):
    toy.train(workshop, workshop / "model")
    return workshop / "model"


@pytest.fixture
def network(workshop):
    from standsfor.tagging.settings import build
    from standsfor.training.cabace.start import new_network
    from standsfor.training.recipe import Recipe
    from standsfor.training.recipe_file import read_runs

    recipe = build(Recipe, read_runs(workshop / "recipe.toml", ["model.recurrent_size=4"])[""])
    return new_network(recipe, [toy.TEXT, "Жук"] * 5)[0].eval()
