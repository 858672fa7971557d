"""Serves the built page on loopback, and opens it in Debian's Chromium."""

import functools
import shutil
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlencode

import pytest
from harness import ROOT
from playwright.sync_api import expect, sync_playwright

SITE = ROOT / "build/site"


class Files(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def address():
    # From a folder that is not the server's root, as on most hosts.
    handler = functools.partial(Files, directory=SITE.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{SITE.name}/"
        server.shutdown()


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def visit(browser, address):
    """Opens a state, or a whole link. No page may raise an error or fetch from elsewhere."""
    contexts, troubles = [], []

    def open_page(link=None, options=None, **state):
        contexts.append(browser.new_context(**options or {}))
        page = contexts[-1].new_page()
        page.on("pageerror", troubles.append)
        page.on("console", lambda said: said.type == "error" and troubles.append(said.text))
        page.on("request", lambda asked: asked.url.startswith(address) or troubles.append(asked))
        page.goto(link or f"{address}#{urlencode(state)}")
        expect(page.locator("#count")).not_to_be_empty(timeout=30_000)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert troubles == []
