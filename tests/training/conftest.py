import pytest

from tests.training.tiny import write_encoder, write_windows


@pytest.fixture(scope="session")
def encoder(tmp_path_factory):
    return str(write_encoder(tmp_path_factory.mktemp("encoder"), "bert"))


@pytest.fixture(scope="session")
def data(tmp_path_factory):
    return write_windows(tmp_path_factory.mktemp("data") / "chats.csv")


@pytest.fixture
def options(encoder, data, tmp_path):
    """A recipe that learns the tiny corpus in seconds."""
    return {
        "architecture": "bert",
        "encoder": encoder,
        "data": data,
        "out": tmp_path / "model",
        "epochs": 4,
        "batch_size": 16,
        "learning_rate": 5e-3,
    }
