"""Headless Chromium, and other programs that a machine may lack."""

import os
import shutil
import tempfile
from contextlib import contextmanager

import pytest
from selenium import webdriver

FLAGS = (
    "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
    "--disable-background-networking", "--disable-component-update",
)  # fmt: skip
DESKTOP, PHONE = (1100, 800), (375, 740)
MARKUP = """</p></script><script>document.title='run'</script><img src=x onerror="document.title='run'">&amp; {{ 7*7 }}"""  # noqa: E501


def program(name, package):
    """The program's path. Without it a test is skipped, except in CI."""
    if path := shutil.which(name):
        return path
    stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
    return stop(f"this test needs {name} (apt-get install {package})")


@contextmanager
def chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = program("chromium", "chromium")
    # Given the driver's path, selenium downloads nothing.
    service = webdriver.ChromeService(program("chromedriver", "chromium-driver"))
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        for flag in (*FLAGS, f"--user-data-dir={profile}", *as_root):
            options.add_argument(flag)
        with webdriver.Chrome(options, service) as browser:
            yield browser


def resize(browser, width, height):
    size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)


def texts(browser, selector):
    script = "return [...document.querySelectorAll(arguments[0])].map(node => node.textContent)"
    return [" ".join(text.split()) for text in browser.execute_script(script, selector)]


def fits_its_width(browser):
    script = "const page = document.documentElement; return page.scrollWidth <= page.clientWidth"
    return browser.execute_script(script)


def loaded(browser):
    return browser.execute_script(
        "return performance.getEntriesByType('resource').map(r => r.name)"
    )
