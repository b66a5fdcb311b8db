"""What every page must pass, at every size."""

from axe_playwright_python.sync_playwright import Axe

PHONE_SIZES = [(390, 844), (360, 640), (844, 390), (640, 360)]

_FIND_FAULTS = """() => {
  const root = document.querySelector("dialog[open]") ?? document.body;
  const shown = (selector) => [...root.querySelectorAll(selector)]
    .filter((each) => each.checkVisibility({visibilityProperty: true}));
  const nameOf = (each) => each.id || each.textContent.trim() || each.name;
  const {scrollWidth, clientWidth} = document.documentElement;  // innerWidth grows on a phone
  const found = scrollWidth > clientWidth ? ["scrolls sideways"] : [];
  for (const each of shown(".tab-panel, .controls, .sheet")) {
    if (each.scrollWidth > each.clientWidth + 1) found.push(`${each.className} scrolls sideways`);
  }
  for (const each of shown("a, button, input, select, summary")) {
    const {width, height} = (each.closest("label") ?? each).getBoundingClientRect();
    if (Math.min(width, height) < 43.9) found.push(`${nameOf(each)} is ${width} by ${height}`);
    const spills = each.matches(".button") && each.scrollWidth > each.clientWidth + 8;
    if (spills) found.push(`${nameOf(each)} is too long for its button`);
  }
  for (const each of shown(".bar button, .controls :is(button, input, .card)")) {
    const {top, left, bottom, right} = each.getBoundingClientRect();
    const isInSight = top >= 0 && left >= 0 && bottom <= innerHeight && right <= innerWidth;
    if (!isInSight) found.push(`${nameOf(each)} is out of sight`);
  }
  return found;
}"""

# What is caught fading in has neither its dim look nor its bright one. The rule goes through the
# object model, since the site's policy refuses a <style>.
_HOLD_STILL = """() => {
  document.styleSheets[0].insertRule("* { transition: none !important }");
  for (const animation of document.getAnimations()) animation.finish();
}"""
# Axe's whole report is slow to carry out of the page.
_FIND_VIOLATIONS = """async () => {
  const {violations} = await axe.run({resultTypes: ["violations"]});
  return violations
    .filter(({impact}) => impact === "serious" || impact === "critical")
    .map(({id, nodes}) => [id, nodes.map((node) => node.html)]);
}"""
_TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


def at_each_size(page, script, sizes=PHONE_SIZES):
    """What the script finds wrong, by size."""
    own_size, found = tuple(page.viewport_size.values()), {}
    for width, height in [*(size for size in sizes if size != own_size), own_size]:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(_TWO_FRAMES)
        if (width, height) in sizes:
            found[width, height] = page.evaluate(script)
    return {size: faults for size, faults in found.items() if faults}


def assert_fits_phones(page):
    assert at_each_size(page, _FIND_FAULTS) == {}


def assert_accessible(page):
    page.wait_for_load_state()
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    page.evaluate(_HOLD_STILL)
    assert page.evaluate(_FIND_VIOLATIONS) == []
