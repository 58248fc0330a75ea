// Show the frame that was drawn for the places of a figure's sliders.
for (const figure of document.querySelectorAll(".sliders")) {
  const inputs = [...figure.querySelectorAll("input")];
  const picture = figure.querySelector("img");
  const titles = JSON.parse(figure.dataset.titles);
  figure.addEventListener("input", () => {
    for (const input of inputs) {
      input.nextElementSibling.value = JSON.parse(input.dataset.stops)[input.value];
      input.ariaValueText = input.nextElementSibling.value;
    }
    const frame = inputs.map((input) => input.value).join("-");
    picture.src = new URL(`${frame}.png`, picture.src);
    picture.alt = titles[frame];
  });
}
