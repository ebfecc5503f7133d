// Finds what is cut off or overlapping in the play area.

/** The longest values of the statistics that the layout must show whole: score, level, lines and clock. */
const LONG_STATISTICS = ["999,999", "15", "150/150", "10:00"];

/** Returns a description of each panel or button that is cut off or overlaps another, and of each clipped value. */
export function listLayoutFaults(page) {
  return page.evaluate((statistics) => {
    const root = game.shadowRoot.querySelector(".stage");
    const selectAll = (selector) => [...root.querySelectorAll(selector)].filter((element) => element.checkVisibility());
    const faults = [];
    for (const [index, value] of selectAll(".figures dd").entries()) {
      const originalText = value.textContent;
      const setText = (text) => {
        value.firstChild.data = text;
        value.style.setProperty("--length", text.length);
      };
      setText(statistics[index]);
      if (value.scrollWidth > value.clientWidth) faults.push(`${statistics[index]} is clipped`);
      setText(originalText);
    }
    const selector = ".cells, .panel, .pause, .cluster button, .tools button, .advice, .rival";
    const boxes = selectAll(selector).map((element) => [
      element.className || element.textContent,
      element.getBoundingClientRect(),
    ]);
    for (const [index, [name, box]] of boxes.entries()) {
      if (box.left < 0 || box.top < 0 || box.right > innerWidth + 0.5 || box.bottom > innerHeight + 0.5) {
        faults.push(`${name} is cut off`);
      }
      for (const [otherName, other] of boxes.slice(index + 1)) {
        const overlapWidth = Math.min(box.right, other.right) - Math.max(box.left, other.left);
        const overlapHeight = Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top);
        if (overlapWidth > 1 && overlapHeight > 1) faults.push(`${name} overlaps ${otherName}`);
      }
    }
    for (const button of selectAll(".cluster button")) {
      if (Math.min(button.offsetWidth, button.offsetHeight) < 48) faults.push(`${button.className} is under 48 px`);
    }
    for (const label of selectAll(".tools button, .figures dt")) {
      if (label.scrollWidth > label.clientWidth) faults.push(`${label.textContent} is clipped`);
    }
    return faults;
  }, LONG_STATISTICS);
}
