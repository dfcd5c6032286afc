"""The bundled rulesets and scenarios, a folder for each game system."""
