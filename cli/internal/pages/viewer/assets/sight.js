// While turns go by, what is scrolled out of sight is neither laid out nor painted. It catches up
// when it comes into sight, or once the turns stop, so that Find and screen readers have all of it.
const restAfter = 300; // milliseconds
let restTimer;

function setUpSight() {
  const observer = new IntersectionObserver(changes => {
    for (const { target, isIntersecting } of changes) target.classList.toggle("away", !isIntersecting);
  });
  // None of these has a control inside it, which could not take a click or the focus while skipped.
  for (const part of document.querySelectorAll(".unit, #weighed, #events, #why, figcaption, .plot, details pre")) {
    part.classList.add("part");
    observer.observe(part);
  }
}

function skipUnseen() {
  const { classList } = document.querySelector("aside");
  classList.toggle("busy", true);
  clearTimeout(restTimer);
  if (!state.playing) restTimer = setTimeout(() => classList.remove("busy"), restAfter);
}

