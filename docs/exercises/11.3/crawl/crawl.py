"""Lists the agents of a domain, by reading its discovery pages."""

import json
from typing import Any
from urllib.request import urlopen


def crawl(url: str) -> None:
    """Prints the URL of each agent's description, starting from the page at url."""
    # >>> solution
    visited = set()
    printed = set()
    while url and url not in visited:
        visited.add(url)
        page = read(url)
        for item in page["items"]:
            if item["@id"] not in printed:
                printed.add(item["@id"])
                print(item["@id"])
        url = page.get("next", "")
    # >>> starter todo
    # page = read(url)
    # for item in page["items"]:
    #     print(item["@id"])
    # <<<


def read(url: str) -> dict[str, Any]:
    """Fetches one discovery page."""
    if not url.startswith(("http://", "https://")):
        raise ValueError(f"{url!r} is not the URL of a web page")
    with urlopen(url, timeout=10) as response:
        return dict(json.load(response))


if __name__ == "__main__":
    crawl(input().strip())
