"""Ours beside the peers: `python -m benchmarks [PART...] [--from DIR]`, on quiet Linux."""

import argparse
import os
from importlib import import_module
from pathlib import Path

from benchmarks import peers
from benchmarks.inputs import PEER_FOLDER, real_windows

PARTS = ("detector", "command_line", "server")

os.environ.update(RASA_TELEMETRY_ENABLED="false", TF_CPP_MIN_LOG_LEVEL="3")
parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", default=PARTS, help=f"any of {', '.join(PARTS)}")
parser.add_argument("--from", dest="local", type=Path, help="a folder that has the corpora")
arguments = parser.parse_args()
if not PEER_FOLDER.exists():
    peers.export_int8(PEER_FOLDER)
sets = real_windows(arguments.local)
for part in arguments.parts:
    print(f"\n## {part}\n")
    import_module(f"benchmarks.{part}").run(sets)
