"""Firefox and WebKit as the system installs them, which only WebDriver can work."""

import os
import shutil
import subprocess
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.webkitgtk.service import Service as WebKitService

LAPTOP, PHONE = (1366, 768), (360, 740)
FINE_POINTER_THAT_HOVERS = 6


def program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, f"{names[0]} is not on PATH. docs/developer/running.md says what to install."
    return path


@contextmanager
def firefox(size):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    if size == LAPTOP:
        # With no display, Firefox says that it has no mouse, and would get the layout for touch.
        options.set_preference("ui.primaryPointerCapabilities", FINE_POINTER_THAT_HOVERS)
    options.enable_bidi = True
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        # A window cannot be made as narrow as a phone, but the page in it can.
        driver.browsing_context.set_viewport(
            context=driver.current_window_handle, viewport={"width": size[0], "height": size[1]}
        )
        yield driver


@contextmanager
def display():
    """The name of an X display that nobody sees."""
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1600x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{xvfb.stdout.readline().strip()}"
        finally:
            xvfb.terminate()


@contextmanager
def webkit(size):
    with display() as name:
        service = WebKitService(program("WebKitWebDriver"), env=os.environ | {"DISPLAY": name})
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            # The toolbar keeps the window about 450 px wide, which still gets a phone's layout.
            frame = driver.execute_script("return outerHeight - innerHeight")
            driver.set_window_size(size[0], size[1] + frame)
            yield driver
