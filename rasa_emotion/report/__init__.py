"""The HTML report: trackers become conversations, which are tallied and drawn. No Rasa import."""
