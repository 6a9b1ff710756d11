"""Run a command inside the test's process, where the model's libraries are already imported."""

from typer.testing import CliRunner

from rasa_emotion.cli.app import app


def invoke(*arguments, env=None):
    """The result of a command that succeeded. A user's mistake is raised as `EmotionError`."""
    result = CliRunner(env=env).invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result
