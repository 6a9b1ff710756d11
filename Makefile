BIN := $(CURDIR)/.venv/bin
UV := .tools/bin/uv

export RASA_TELEMETRY_ENABLED := false
export TF_CPP_MIN_LOG_LEVEL := 3
export SQLALCHEMY_SILENCE_UBER_WARNING := 1
export PYTHONWARNINGS := ignore

.PHONY: demo chat bot test lint benchmark constraints .venv

demo: bot
	cd example_bot && $(BIN)/rasa shell --interface 127.0.0.1 --quiet

chat: bot
	@echo "Once Rasa is up, open http://127.0.0.1:5005/webhooks/chat/"
	cd example_bot && $(BIN)/rasa run --interface 127.0.0.1 --connector chat.channel.ChatPage

# Rasa retrains only what has changed.
bot: .venv
	cd example_bot && $(BIN)/rasa train --fixed-model-name shop

test: lint
	$(BIN)/pytest -n 2 --dist loadfile

lint: .venv
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

benchmark: .venv
	$(BIN)/python -m benchmarks

.venv: .venv/.installed

.venv/.installed: setup.cfg constraints.txt | $(UV)
	@$(UV) venv --quiet --allow-existing --python 3.10 .venv || { \
	  echo "Rasa 3.6 needs Python 3.10, and none could be found or downloaded."; \
	  echo "Install it (pyenv install 3.10, brew install python@3.10, or your system's"; \
	  echo "python3.10 package), put it on PATH, and run make again."; exit 1; }
	$(UV) pip install --quiet --python .venv --constraint constraints.txt --editable '.[rasa,train,report,dev]'
	@touch $@

# Outside the checkout, .python-version does not bind pyenv, so any Python 3 will do for this.
$(UV):
	@cd / && python3 -m venv $(CURDIR)/.tools || { \
	  echo "Install Python 3 with its venv module (on Debian: apt install python3-venv)."; exit 1; }
	.tools/bin/pip install --quiet uv

constraints: | $(UV)
	$(UV) pip compile setup.cfg --all-extras --python-version 3.10 --quiet \
	  --no-header --no-annotate --output-file constraints.txt
