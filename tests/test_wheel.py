import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_wheel_holds_every_file_of_the_package_and_predicts(tmp_path):
    source = tmp_path / "source"
    shutil.copytree(
        ROOT / "rasa_emotion", source / "rasa_emotion", ignore=lambda *_: ["__pycache__"]
    )
    for name in ("setup.cfg", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    files = {
        p.relative_to(source).as_posix() for p in source.glob("rasa_emotion/**/*") if p.is_file()
    }
    build = "from setuptools.build_meta import build_wheel; build_wheel('..')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert files <= set(wheel.namelist())
        wheel.extractall(tmp_path / "site")
    run = "import rasa_emotion.cli.app as app; print(app.__file__); app.main()"
    command = [sys.executable, "-c", run, "predict", "I hate this useless bot"]
    output = subprocess.check_output(command, cwd=tmp_path / "site", text=True).split("\n", 1)
    assert output[0].startswith(str(tmp_path))
    assert output[1].startswith("angry")
