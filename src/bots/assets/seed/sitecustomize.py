"""Python loads this before a logic. All chance that the logic does not seed itself then follows the game's seed."""
import importlib.machinery
import importlib.util
import os
import random
import sys

_seeds = random.Random(int(os.environ["MIRACLE_LOGIC_SEED"]))
_seed = random.Random.seed


def _seed_by_game(self, a=None, version=2):
    _seed(self, _seeds.getrandbits(128) if a is None else a, version)


random.Random.seed = _seed_by_game
random.seed = random._inst.seed
random.seed()


class _NumpySeeder:
    """numpy takes long to load, so it is seeded only if the logic loads it. Its generators all start from `randbits`."""

    def find_spec(self, name, path, target=None):
        if name == "numpy.random.mtrand":
            importlib.import_module("numpy.random.bit_generator").randbits = _seeds.getrandbits
        return None


sys.meta_path.insert(0, _NumpySeeder())

# The system's own file of this name must still run.
_here = os.path.dirname(os.path.abspath(__file__))
sys.path[:] = [folder for folder in sys.path if os.path.abspath(folder) != _here]
_other = importlib.machinery.PathFinder.find_spec("sitecustomize")
if _other:
    _other.loader.exec_module(importlib.util.module_from_spec(_other))
