// Shows one step of an exported talk at a time. The address names the step, so that each can be linked to.
"use strict";

(() => {
  const SWIPE_PIXELS = 60;

  /** @param {string} id */
  const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  const steps = Array.from(main.children);
  const entries = Array.from(byId("contents").querySelectorAll("a"));
  let at = 0;

  /** @param {string} hash */
  const indexOf = (hash) => steps.findIndex((step) => "#" + step.id === hash);

  /** @param {Element} step */
  const raceOf = (step) => step.id.split("-")[0];

  /** @param {number} index */
  function show(index) {
    const before = steps[at];
    const step = steps[index];
    const follows = Math.abs(index - at) === 1 && raceOf(step) === raceOf(before);
    const hadFocus = before.contains(document.activeElement);
    const seen = pictures.take(before);
    before.classList.remove("shown");
    at = index;
    step.classList.add("shown");
    pictures.draw(step, follows ? seen : []);
    if (hadFocus) {
      byId("next").focus();
    }

    byId("place").textContent = `${at + 1} of ${steps.length}`;
    byId("place").setAttribute("href", "#" + step.id);
    byId("back").setAttribute("aria-disabled", String(at === 0));
    byId("next").setAttribute("aria-disabled", String(at === steps.length - 1));
    byId("next").textContent = steps[at + 1]?.classList.contains("answer") ? "Reveal" : "Next";
    byId("spoken").textContent = (step.querySelector(".caption") ?? step.querySelector("h2"))?.textContent ?? "";
    const current = entries.filter((entry) => indexOf(entry.hash) <= at).pop();
    entries.forEach((entry) => entry.removeAttribute("aria-current"));
    current?.setAttribute("aria-current", "step");
  }

  /** @param {number} index */
  function go(index) {
    if (index >= 0 && index < steps.length && index !== at) {
      show(index);
      // Steps stay out of the browser's history, so that its Back button leaves the talk or undoes a jump.
      history.replaceState(null, "", "#" + steps[at].id);
    }
  }

  /** @param {boolean} open */
  function showContents(open) {
    const hadFocus = byId("contents").contains(document.activeElement);
    document.body.classList.toggle("contents", open);
    byId("open-contents").setAttribute("aria-expanded", String(open));
    if (open) {
      entries.find((entry) => entry.hasAttribute("aria-current"))?.focus();
    } else if (hadFocus) {
      byId("next").focus();
    }
  }

  const contentsAreOpen = () => document.body.classList.contains("contents");
  const toggleContents = () => showContents(!contentsAreOpen());
  const redraw = () => pictures.draw(steps[at], []);
  const toggleWords = () => {
    byId("open-words").setAttribute("aria-pressed", String(document.body.classList.toggle("in-words")));
    redraw();
  };
  const next = () => go(at + 1);
  const back = () => go(at - 1);

  /** @type {Map<string, () => void>} */
  const keys = new Map([
    ["arrowright", next],
    ["pagedown", next],
    [" ", next],
    ["arrowleft", back],
    ["pageup", back],
    ["home", () => go(0)],
    ["end", () => go(steps.length - 1)],
    ["c", toggleContents],
    ["w", toggleWords],
    ["escape", () => showContents(false)],
  ]);
  for (let i = 0; i < 9; i++) {
    keys.set(String(i + 1), () => questions.choose(steps[at], i));
  }

  document.addEventListener("keydown", (event) => {
    const action = keys.get(event.key.toLowerCase());
    const pressesButton = event.key === " " && event.target instanceof HTMLButtonElement;
    if (action && !pressesButton && !event.altKey && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      action();
    }
  });

  // Dragging a magnified page moves it, and is no swipe.
  const isMagnified = () => (window.visualViewport?.scale ?? 1) > 1.01;
  window.visualViewport?.addEventListener("resize", () =>
    document.documentElement.classList.toggle("magnified", isMagnified()),
  );

  /** @type {Touch | undefined} */
  let touched;
  main.addEventListener("touchstart", (event) => {
    touched = event.touches.length === 1 && !isMagnified() ? event.touches[0] : undefined;
  });
  main.addEventListener("touchend", (event) => {
    if (touched) {
      const across = event.changedTouches[0].clientX - touched.clientX;
      const down = event.changedTouches[0].clientY - touched.clientY;
      if (Math.abs(across) > Math.max(SWIPE_PIXELS, 2 * Math.abs(down))) {
        go(at - Math.sign(across));
      }
    }
  });

  const showLinked = () => show(Math.max(0, indexOf(location.hash)));
  window.addEventListener("hashchange", showLinked);
  window.addEventListener("resize", redraw);
  // The room for a picture depends on how the words around it wrap.
  document.fonts.addEventListener("loadingdone", redraw);
  byId("next").addEventListener("click", next);
  byId("back").addEventListener("click", back);
  byId("open-contents").addEventListener("click", toggleContents);
  byId("open-words").addEventListener("click", toggleWords);
  entries.forEach((entry) => entry.addEventListener("click", () => showContents(false)));
  document.body.classList.add("stepped");
  showLinked();
})();
