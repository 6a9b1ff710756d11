import pytest


@pytest.fixture(scope="session")
def example_archive(tmp_path_factory):
    from tests.plugin.live import EXAMPLE_BOT, copy_bot, train

    return train(copy_bot(EXAMPLE_BOT, tmp_path_factory.mktemp("example"))).model


@pytest.fixture(scope="session")
def desk_archive(tmp_path_factory):
    from tests.plugin.live import DESK_BOT, copy_bot, train

    return train(copy_bot(DESK_BOT, tmp_path_factory.mktemp("desk"))).model


@pytest.fixture(scope="session")
def desk(desk_archive):
    from tests.plugin.live import load

    return load(desk_archive)
