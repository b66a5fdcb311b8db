// A game's page in the admin. The replay's links to other games must load the whole page, or the
// rounds under the frame would be those of another game.

const frame = /** @type {HTMLIFrameElement} */ (document.querySelector("iframe"));

function retargetLinks() {
  for (const rel of ["prev", "next"]) {
    const [inner, outer] = [frame.contentDocument, document].map((each) =>
      each?.querySelector(`a[rel="${rel}"]`),
    );
    if (inner && outer) Object.assign(inner, { href: outer.href, target: "_top" });
  }
}

frame.addEventListener("load", retargetLinks);
retargetLinks();
