"""All that touches Rasa. Importing this package alone does not import Rasa."""
