import grimp

from rules.catalog import GAMES

PACKAGES = ("rules", "data", "bot", "cogs")


def test_no_game_imports_another_and_no_shared_module_imports_a_game():
    graph = grimp.build_graph(*PACKAGES, cache_dir=None)
    game_of = {module: [*module.split("."), ""][1] for module in graph.modules}
    crossings = [
        f"{module} imports {imported}"
        for module in graph.modules
        for imported in graph.find_modules_directly_imported_by(module)
        if game_of[imported] in GAMES and game_of[imported] != game_of[module]
    ]
    assert set(GAMES) <= set(game_of.values())
    assert crossings == []
