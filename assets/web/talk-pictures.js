// The pictures of an exported talk. Each comes in a few shapes, as lists of the numbers of stored SVG elements.
// At scale 1 a drawing's smallest text is 12 pixels.
/* exported pictures */
"use strict";

const pictures = (() => {
  const MOTION = { duration: 450, easing: "ease-in-out", fill: /** @type {FillMode} */ ("both") };
  const LARGEST_SCALE = 2.4;

  const store = /** @type {HTMLTemplateElement} */ (document.getElementById("shapes")).content;
  const stored = /** @type {SVGGraphicsElement[]} */ (Array.from(store.querySelectorAll("svg > *")));
  const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

  /**
   * A drawing as it stood on the screen.
   * @typedef {{shape: string, numbers: number[], anchors: Map<string, DOMRect>, place: DOMRect}} Seen
   */

  /** @param {SVGSVGElement} drawing whose data-shapes lists numbers and ranges, as in "0-40,7" */
  function numbersOf(drawing) {
    return (drawing.dataset.shapes ?? "")
      .split(",")
      .filter(Boolean)
      .flatMap((range) => {
        const [first, last = first] = range.split("-").map(Number);
        return Array.from({ length: last - first + 1 }, (_, i) => first + i);
      });
  }

  /** @param {number} number */
  const copy = (number) => /** @type {SVGGraphicsElement} */ (stored[number].cloneNode(true));

  /** @param {SVGSVGElement} drawing */
  function fill(drawing) {
    drawing.replaceChildren();
    numbersOf(drawing).forEach((number) => drawing.append(copy(number)));
  }

  /** @param {SVGSVGElement} drawing */
  const shapeOf = (drawing) => drawing.getAttribute("viewBox") ?? "";

  /** @param {Element} step @returns {SVGSVGElement[]} */
  const drawnIn = (step) => Array.from(step.querySelectorAll("svg.drawn"));

  /** Ends any movement in the step. @param {Element} step */
  function stop(step) {
    step.getAnimations({ subtree: true }).forEach((animation) => animation.cancel());
  }

  /** @param {Element} step */
  function clear(step) {
    stop(step);
    for (const drawing of drawnIn(step)) {
      drawing.classList.remove("drawn");
      drawing.replaceChildren();
    }
  }

  /**
   * Chooses among the shapes that are narrow enough. It counts for a shape to show more, to fill the room, to need
   * no scrolling, and to be the last step's, so that things can travel.
   * @param {Element} picture
   * @param {string | undefined} last
   */
  function choose(picture, last) {
    const room = picture.getBoundingClientRect();
    const offers = Array.from(picture.querySelectorAll("svg"), (drawing) => {
      const { width, height } = drawing.viewBox.baseVal;
      const scale = Math.min(LARGEST_SCALE, room.width / width, Math.max(1, room.height / height));
      const spills = Math.max(1, (height * scale) / room.height);
      const worth =
        Math.log(width * height * scale) -
        4 * Math.log(spills) +
        0.22 * Number(drawing.dataset.detail) +
        (shapeOf(drawing) === last ? 0.5 : 0);
      return { drawing, width: width * scale, height: height * scale, legible: Math.min(1, scale), worth };
    });
    return offers.sort((a, b) => b.legible - a.legible || b.worth - a.worth)[0];
  }

  /**
   * Draws the pictures of a step that is on show.
   * @param {Element} step
   * @param {Seen[]} before the pictures to move from
   */
  function draw(step, before) {
    clear(step);
    /** @param {boolean} cut whether the step's words are shown too, which takes room from its pictures */
    const chooseAll = (cut) => {
      step.classList.toggle("cut", cut);
      return Array.from(step.querySelectorAll(".picture"), (picture, i) => choose(picture, before[i]?.shape));
    };
    let chosen = chooseAll(false);
    if (chosen.length === 1 && chosen[0].drawing.hasAttribute("data-cut")) {
      chosen = chooseAll(true);
    }
    for (const { drawing, width, height } of chosen) {
      drawing.style.width = width + "px";
      drawing.style.height = height + "px";
      drawing.classList.add("drawn");
      fill(drawing);
    }
    if (!reducedMotion.matches) {
      before.forEach((seen, i) => chosen[i] && move(seen, chosen[i].drawing));
    }
  }

  /** A keyed thing is where its first element is. @param {SVGSVGElement} drawing @returns {Seen} */
  function see(drawing) {
    const anchors = new Map();
    for (const element of /** @type {NodeListOf<SVGGraphicsElement>} */ (drawing.querySelectorAll("[data-key]"))) {
      if (!anchors.has(element.dataset.key)) {
        anchors.set(element.dataset.key, element.getBBox());
      }
    }
    return { shape: shapeOf(drawing), numbers: numbersOf(drawing), anchors, place: drawing.getBoundingClientRect() };
  }

  /** Takes the pictures off a step, and returns what they showed. @param {Element} step */
  function take(step) {
    stop(step);
    const seen = drawnIn(step).map((drawing) => {
      if (drawing.querySelector("g")) {
        fill(drawing);
      }
      return see(drawing);
    });
    clear(step);
    return seen;
  }

  /**
   * The transform that puts a thing at one place onto another. It is empty if the thing only grows, or has another form.
   * @param {DOMRect | undefined} place
   * @param {DOMRect | undefined} other
   */
  function onto(place, other) {
    if (!place?.width || !other?.width) {
      return "";
    }
    const [across, down] = [other.width / place.width, other.height / place.height];
    const scale = Math.abs(across - down) < 0.02 ? across : 1;
    const x = other.x + other.width / 2 - (place.x + place.width / 2) * scale;
    const y = other.y + other.height / 2 - (place.y + place.height / 2) * scale;
    const stays = Math.hypot(other.x - place.x, other.y - place.y) < 0.5;
    const isAlike = Math.max(across / down, down / across) < 1.6;
    return stays || !isAlike ? "" : `translate(${x}px,${y}px) scale(${scale})`;
  }

  /**
   * The new step's elements, and those that it no longer has, each at its old depth.
   * @param {number[]} old
   * @param {number[]} now
   */
  function merge(old, now) {
    const stays = new Set(now);
    /** @type {Map<number, number[]>} the elements that go, by the one under them that stays */
    const going = new Map();
    let under = -1;
    for (const number of old) {
      if (stays.has(number)) {
        under = number;
      } else {
        going.set(under, going.get(under) ?? []).get(under)?.push(number);
      }
    }
    return [...(going.get(-1) ?? []), ...now.flatMap((number) => [number, ...(going.get(number) ?? [])])];
  }

  /**
   * Things with the same key travel, what both steps have stays, and the rest fades.
   * @param {Seen} before
   * @param {SVGSVGElement} drawing
   */
  function move(before, drawing) {
    const after = see(drawing);
    if (before.shape !== after.shape) {
      drawing.animate({ opacity: [0, 1] }, { ...MOTION, fill: "none" });
      return;
    }
    const [old, now] = [new Set(before.numbers), new Set(after.numbers)];
    /** @param {number} number @returns {PropertyIndexedKeyframes | null} */
    function frames(number) {
      if (old.has(number) && now.has(number)) {
        return null;
      }
      const key = stored[number].dataset.key ?? "";
      const [from, to] = [before.anchors.get(key), after.anchors.get(key)];
      const far = now.has(number) ? onto(to, from) : onto(from, to);
      if (far) {
        // A traveller is never faint: its new look covers the old one before that goes.
        return now.has(number)
          ? { transform: [far, "none"], opacity: [0, 1, 1] }
          : { transform: ["none", far], opacity: [1, 1, 0] };
      }
      // Old words go before new ones come, as two at once cannot be read.
      const midway = stored[number].tagName === "text" ? 0 : 0.5;
      return { opacity: now.has(number) ? [0, midway, 1] : [1, midway, 0] };
    }

    // Neighbours that move alike share one animation.
    drawing.replaceChildren();
    let group = /** @type {Element} */ (drawing);
    let groupFrames = "null";
    for (const number of merge(before.numbers, after.numbers)) {
      const own = frames(number);
      if (JSON.stringify(own) !== groupFrames) {
        groupFrames = JSON.stringify(own);
        group = own ? drawing.appendChild(document.createElementNS(drawing.namespaceURI, "g")) : drawing;
        if (own) {
          group.animate(own, MOTION);
        }
      }
      group.append(copy(number));
    }
    // A longer caption may have moved the whole picture.
    const [from, to] = [before.place, after.place];
    const whole = `translate(${from.x - to.x}px,${from.y - to.y}px) scale(${from.width / to.width})`;
    drawing.animate({ transform: [whole, "none"] }, { ...MOTION, fill: "none" }).onfinish = () => fill(drawing);
  }

  return { draw, take };
})();
