// The questions of an exported talk. The choices stand on the step that asks and again on the step that answers.
/* exported questions */
"use strict";

const questions = (() => {
  /** @param {Element} question */
  const choicesOf = (question) => Array.from(question.querySelectorAll("button"));

  /**
   * Shows what the reader chose, and what was right.
   * @param {HTMLElement} question whose data-right lists the indexes of the right choices, if the race gave an answer
   * @param {number} chosen
   */
  function mark(question, chosen) {
    const choices = choicesOf(question);
    const right = question.dataset.right?.split(",").filter(Boolean).map(Number);
    choices.forEach((choice, i) => {
      choice.setAttribute("aria-pressed", String(i === chosen));
      choice.setAttribute("aria-disabled", "true");
      if (right) {
        choice.classList.add(right.includes(i) ? "right" : "wrong");
      }
    });
    /** @param {number} i */
    const quoted = (i) => `“${choices[i].querySelector(".choice")?.textContent}”`;
    const outcome = /** @type {HTMLElement} */ (question.querySelector(".outcome"));
    outcome.classList.toggle("missed", !right?.includes(chosen));
    if (!right) {
      outcome.textContent = "This race ends before it gives the answer.";
    } else if (right.includes(chosen)) {
      outcome.textContent = `You were right: ${quoted(chosen)}.`;
    } else if (right.length === 0) {
      outcome.textContent = "Not this time. None of the choices came true.";
    } else {
      outcome.textContent = `Not this time. The answer is ${right.map(quoted).join(" or ")}.`;
    }
  }

  /**
   * The first choice stands.
   * @param {Element} step
   * @param {number} index
   */
  function choose(step, index) {
    const question = /** @type {HTMLElement | null} */ (step.querySelector(".choices"));
    const choice = question && choicesOf(question)[index];
    if (!question || !choice || choice.hasAttribute("aria-disabled")) {
      return;
    }
    for (const same of document.querySelectorAll(`[data-question="${question.dataset.question}"]`)) {
      mark(/** @type {HTMLElement} */ (same), index);
    }
    question.querySelector(".outcome")?.scrollIntoView({ block: "nearest" });
  }

  document.querySelectorAll("main > section").forEach((step) => {
    step.querySelectorAll(".choices button").forEach((choice, i) => choice.addEventListener("click", () => choose(step, i)));
  });

  return { choose };
})();
