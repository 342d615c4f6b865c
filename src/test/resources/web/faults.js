// Goes through every step of an exported talk, and returns what a reader could not read.
const faults = [];
const outside = (inner, outer) => inner.left < outer.left - 1 || inner.right > outer.right + 1;
const overOrUnder = (inner, outer) => inner.top < outer.top - 1 || inner.bottom > outer.bottom + 1;
const screen = new DOMRect(0, 0, innerWidth, innerHeight);

function check(step) {
  const fault = (what, words) => faults.push(`${step.id}: ${what}: ${words.trim().slice(0, 60)}`);
  for (const part of [step, document.querySelector("header"), document.querySelector("footer")]) {
    const texts = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const words = texts.currentNode.data;
      const element = texts.currentNode.parentElement;
      const forScreenReaders = element.closest(".told, h1, #spoken")?.offsetWidth === 1;
      if (!words.trim() || !element.checkVisibility() || forScreenReaders) {
        continue;
      }
      const range = document.createRange();
      range.selectNode(texts.currentNode);
      const place = range.getBoundingClientRect();
      const drawing = element.closest("svg");
      const size = parseFloat(getComputedStyle(element).fontSize) * (drawing ? element.getScreenCTM().a : 1);
      if (size < 11.99) {
        fault(`${size} px`, words);
      }
      // A line's box is higher than its letters.
      const letters = new DOMRect(place.x, place.y + size / 4, place.width, place.height - size / 2);
      const room = (drawing ?? element.closest("button, td, th") ?? part).getBoundingClientRect();
      if (outside(place, screen) || outside(place, room) || (drawing && overOrUnder(letters, room))) {
        fault("clipped", words);
      }
    }
  }
  for (const picture of step.querySelectorAll(".picture")) {
    const drawing = picture.querySelector(".drawn");
    const [place, room] = [drawing, picture].map((element) => element.getBoundingClientRect());
    if (!drawing.firstChild || outside(place, room) || overOrUnder(place, room)) {
      fault("a picture is empty, or larger than its room", "");
    }
  }
  for (const element of [document.documentElement, step, ...step.children]) {
    if (element.scrollWidth > element.clientWidth + 1 && element.offsetWidth > 1) {
      fault("scrolls sideways", element.className);
    }
    if (!element.matches(".head")) {
      element.scrollTop = element.scrollHeight;
    }
  }
  const caption = step.querySelector(".caption");
  if (caption) {
    const { x, y, width } = caption.getBoundingClientRect();
    if (!caption.contains(document.elementFromPoint(x + width / 2, y + 8))) {
      fault("the caption is out of sight", caption.textContent);
    }
  }
}

for (let left = document.querySelectorAll("main > section").length; left > 0; left--) {
  check(document.querySelector(".shown"));
  document.getElementById("next").click();
}
return faults;
