"""WebKit and Firefox as Debian ships them. Playwright drives only its own builds of these."""

import os
import shutil
import subprocess
from contextlib import contextmanager, suppress

import pytest
from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver.common.by import By

from tests.support.site import wait_until

_NOT_YET = (
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
    exceptions.StaleElementReferenceException,
)
_KEEP_ERRORS = """
  window.errors = [];
  addEventListener("error", ({message}) => errors.push(message));
  addEventListener("unhandledrejection", ({reason}) => errors.push(String(reason)));
  addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));"""
_FIND_SHOWN = """
  const [selector, text] = arguments;
  if (document.readyState !== "complete") return; // WebKit's driver does not wait for a new page
  return [...document.querySelectorAll(selector)].find((each) =>
    each.checkVisibility({visibilityProperty: true}) && each.innerText.includes(text));"""
_BLINK_ONE_PIXEL = """
  const dot = document.body.appendChild(document.createElement("i"));
  dot.style.cssText = "position: fixed; z-index: 99; top: 0; left: 0; width: 1px; height: 1px";
  dot.animate({backgroundColor: ["black", "white"]}, {duration: 1000, iterations: Infinity});
  return dot;"""
_TWO_FRAMES = "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"


def _program(*names, advice):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(
        f"needs {names[0]} on the path: {advice}"
    )


@contextmanager
def _virtual_display():
    xvfb = _program("Xvfb", advice="apt-get install xvfb")
    command = [xvfb, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1600x1200x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield f":{process.stdout.readline().strip()}"
        finally:
            process.terminate()


@contextmanager
def webkit(folder):
    program = _program("WebKitWebDriver", advice="apt-get install webkit2gtk-driver")
    # The browser's toolbar would keep its window wider than a phone.
    (folder / "gtk-3.0").mkdir()
    (folder / "gtk-3.0" / "gtk.css").write_text("* { min-width: 0; padding: 0; margin: 0 }")
    with _virtual_display() as display:
        variables = {"DISPLAY": display, "XDG_CONFIG_HOME": str(folder)}
        # Without a graphics card, drawing through OpenGL takes far more CPU.
        variables |= {
            "WEBKIT_DISABLE_DMABUF_RENDERER": "1",
            "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1",
        }
        service = webdriver.WebKitGTKService(program, env=os.environ | variables)
        with webdriver.WebKitGTK(service=service) as driver:
            toolbar = driver.execute_script("return outerHeight - innerHeight")

            def resize(width, height):
                driver.set_window_size(width, height + toolbar)

            yield Window(driver, resize)


@contextmanager
def firefox(folder):
    options = webdriver.FirefoxOptions()
    options.binary_location = _program(
        "firefox-esr", "firefox", advice="apt-get install firefox-esr"
    )
    options.add_argument("-headless")
    options.set_preference("ui.useOverlayScrollbars", 1)  # as on a phone, they take no width
    options.enable_bidi = True  # a window cannot be as narrow as a phone, but a viewport can
    program = _program("geckodriver", advice="conda-forge and Mozilla have it")
    service = webdriver.FirefoxService(program, log_output=str(folder / "geckodriver.log"))
    with webdriver.Firefox(options, service) as driver:

        def resize(width, height):
            size = {"width": width, "height": height}
            driver.browsing_context.set_viewport(driver.current_window_handle, size)

        yield Window(driver, resize)


class Window:
    """What a story does in either browser. Each method waits until the page is ready for it."""

    def __init__(self, driver, resize):
        self.driver, self._resize = driver, resize

    def resize(self, width, height):
        self._resize(width, height)
        size = "return [innerWidth, innerHeight]"
        wait_until(lambda: self.driver.execute_script(size) == [width, height], "the new size")
        self.driver.execute_async_script(_TWO_FRAMES)

    def save_screenshot(self, path):
        """WebKit's driver can wait for ever on a page that has nothing new to paint."""
        dot = self.driver.execute_script(_BLINK_ONE_PIXEL)
        self.driver.save_screenshot(path)
        self.driver.execute_script("arguments[0].remove()", dot)

    def sees(self, selector, text=""):
        return wait_until(
            lambda: self.driver.execute_script(_FIND_SHOWN, selector, text), f"{selector} {text!r}"
        )

    def press(self, text="", selector="button, a, summary, label"):
        def click():
            with suppress(*_NOT_YET):
                self.sees(f":is({selector}):not(:disabled, [aria-disabled=true])", text).click()
                return True

        wait_until(click, f"a click on {selector} {text!r}")

    def type(self, selector, keys):
        field = self.sees(selector)
        field.clear()
        field.send_keys(keys)

    def choose(self, name, value):
        self.driver.find_element(By.CSS_SELECTOR, f"[name={name}] [value={value}]").click()

    def run(self, function):
        return self.driver.execute_script(f"return (\n{function}\n)()")

    def keep_errors(self):
        """Until the next page loads."""
        self.driver.execute_script(_KEEP_ERRORS)
