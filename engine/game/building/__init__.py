"""Teams that members build from any species, for formats such as `open`."""
