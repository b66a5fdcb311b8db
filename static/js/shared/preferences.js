// The preferences that this device keeps. Each that is on is an attribute of <html>, such as
// `data-light-theme`. This is not a module, because it must run before the page is first painted.

{
  const DEFAULTS = {
    "big-blinds": false,
    "two-colours": false,
    "light-theme": false,
    sound: true,
    shortcuts: true,
  };
  const root = document.documentElement;

  /** @param {string} name */
  const read = (name) => {
    try {
      return JSON.parse(localStorage.getItem(name)) ?? DEFAULTS[name];
    } catch {
      return DEFAULTS[name];
    }
  };

  /** @param {(name: string) => boolean} isOn */
  const apply = (isOn, names = Object.keys(DEFAULTS)) => {
    for (const name of names) root.toggleAttribute(`data-${name}`, Boolean(isOn(name)));
    for (const box of document.querySelectorAll("[data-preference]")) {
      box.checked = root.hasAttribute(`data-${box.dataset.preference}`);
    }
    const barColour = root.hasAttribute("data-light-theme") ? "#f1efea" : "#0e1218";
    document.querySelector("meta[name=theme-color]")?.setAttribute("content", barColour);
    dispatchEvent(new Event("preferences"));
  };

  addEventListener("change", ({ target: { dataset, checked } }) => {
    if (!dataset.preference) return;
    apply(() => checked, [dataset.preference]);
    try {
      localStorage.setItem(dataset.preference, checked);
    } catch {
      // Without storage, the choice lasts as long as the page does.
    }
  });

  // Another tab may change a preference, and so may a page that the viewer has come back from.
  for (const type of ["DOMContentLoaded", "storage", "pageshow"]) {
    addEventListener(type, () => apply(read));
  }
  apply(read);
}
