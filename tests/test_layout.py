"""What docs/architecture.md promises, beyond the imports that import-linter checks."""

from graphlib import TopologicalSorter
from pathlib import Path

import grimp

ROOT = Path(__file__).parents[1]
PARTS = {
    "__init__",
    "feature",
    "chat",
    "web",
    "mode",
    "view",
    "actions",
    "wording",
    "service",
    "store",
    "rules",
}


def children(folder):
    return [path for path in folder.iterdir() if path.name != "__pycache__"]


def test_no_modules_import_each_other_in_a_circle():
    """Imports inside functions, and those for type checking, count too."""
    graph = grimp.build_graph("bot", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}

    assert "bot.errors" in imports["bot.library"]
    TopologicalSorter(imports).prepare()  # It raises CycleError, which names the modules.


def test_no_folder_has_over_twenty_files():
    tops = [ROOT / name for name in ("bot", "tests", "benchmarks", "docs", "wordlists")]
    folders = [folder for top in tops for folder in top.glob("**") if folder.name != "__pycache__"]
    sizes = {folder: sum(path.is_file() for path in children(folder)) for folder in folders}
    assert [folder for folder, size in sizes.items() if size > 20] == []


def test_every_feature_has_the_same_parts_and_a_folder_of_tests():
    features = [path for path in children(ROOT / "bot" / "features") if path.is_dir()]

    assert {path.stem for feature in features for path in children(feature)} == PARTS
    assert {path.name for path in features} == {
        path.name for path in children(ROOT / "tests" / "features")
    }
