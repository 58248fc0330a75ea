// Slides are 1280 by 720, and are scaled to the window. A full one has its type made smaller.
const slides = [...document.querySelectorAll("section")];
const SMALLEST = 20;

function show() {
  const number = Math.min(Math.max(parseInt(location.hash.slice(1)) || 1, 1), slides.length);
  slides.forEach((slide, k) => slide.classList.toggle("shown", k + 1 === number));
  const room = slides[number - 1].querySelector("main");
  const isOver = () => room.scrollHeight > room.clientHeight || room.scrollWidth > room.clientWidth;
  for (let size = 36; size >= SMALLEST; size--) {
    room.style.fontSize = `${size}px`;
    if (!isOver()) break;
  }
  document.body.style.setProperty("--scale", Math.min(innerWidth / 1280, innerHeight / 720));
  return number;
}

function move(steps) {
  history.replaceState(null, "", `#${Math.min(Math.max(show() + steps, 1), slides.length)}`);
  show();
}

const STEPS = {
  ArrowRight: 1, ArrowDown: 1, PageDown: 1, " ": 1, End: Infinity,
  ArrowLeft: -1, ArrowUp: -1, PageUp: -1, Home: -Infinity,
};
addEventListener("keydown", (event) => {
  if (!STEPS[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.target.matches("input") && /Left|Right/.test(event.key)) return; // the slider's own
  event.preventDefault();
  move(STEPS[event.key]);
});
addEventListener("click", (event) => {
  if (event.target.closest("a, .sliders") || String(getSelection())) return;
  move(event.clientX < innerWidth / 4 ? -1 : 1);
});
for (const change of ["load", "resize", "hashchange"]) addEventListener(change, show);
show();
