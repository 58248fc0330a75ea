// A table that is too wide becomes a list of rows, in which each cell carries its heading.
function fitTables() {
  for (const table of document.querySelectorAll("article table")) {
    table.classList.remove("stacked");
    if (table.offsetWidth <= table.parentElement.clientWidth) continue;
    const headings = [...(table.tHead?.rows[0].cells ?? [])].map((cell) => cell.textContent.trim());
    for (const row of table.tBodies[0].rows) {
      [...row.cells].forEach((cell, k) => (cell.dataset.heading = headings.at(k - row.cells.length) ?? ""));
    }
    table.classList.add("stacked");
  }
}
fitTables();
addEventListener("resize", fitTables);
addEventListener("toggle", fitTables, true);

// A figure opens at full size, to be scrolled. Any click, or Escape, closes it.
const large = document.body.appendChild(document.createElement("dialog"));
large.className = "enlarged";
large.addEventListener("click", () => large.close());
large.addEventListener("keydown", (event) => event.stopPropagation()); // Sphinx would take Escape
for (const picture of document.querySelectorAll("article img")) {
  const enlarge = () => {
    large.replaceChildren(Object.assign(new Image(), { src: picture.src, alt: picture.alt }));
    large.showModal();
  };
  picture.tabIndex = 0;
  picture.addEventListener("click", enlarge);
  picture.addEventListener("keyup", (event) => event.key === "Enter" && enlarge());
}
