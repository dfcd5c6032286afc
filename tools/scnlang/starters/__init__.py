"""The projects that scn new writes."""
