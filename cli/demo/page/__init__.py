"""A chat in a browser, over the simulated Discord. `static/` holds the page, which needs no build step."""

from cli.demo.page.site import Site, open_site

__all__ = ["Site", "open_site"]
