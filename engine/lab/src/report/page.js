// Follows the pointer across the plots: a cursor and a read-out in each, and the camera's position in the top view.
const numbers = (text) => text.split(" ").map(Number);
const nearest = (points, x) => points.reduce((best, point) => (Math.abs(point[0] - x) < Math.abs(best[0] - x) ? point : best));

for (const view of document.querySelectorAll(".view")) {
  const plots = view.querySelector(".plots");
  const [start, span, left, right, width] = numbers(plots.dataset.axis);
  const now = view.querySelector(".now");
  const sightLines = now.dataset.lines.split(",").slice(0, -1).map(numbers);
  const series = [...plots.querySelectorAll(".series")].map((path) => ({
    points: (path.getAttribute("d").match(/[ML][^MLV]+/g) ?? []).map((step) => numbers(step.slice(1))),
    scale: numbers(path.ownerSVGElement.dataset.scale),
  }));
  const outputs = plots.querySelectorAll("output");

  plots.addEventListener("pointermove", (event) => {
    const box = plots.getBoundingClientRect();
    const x = Math.min(right, Math.max(left, ((event.clientX - box.left) / box.width) * width));
    const [t, x0, y0, x1, y1] = nearest(sightLines, start + ((x - left) / (right - left)) * span);
    plots.classList.add("pointed");
    for (const cursor of plots.querySelectorAll(".cursor")) cursor.setAttribute("transform", `translate(${x})`);
    now.setAttribute("d", `M${x1} ${y1}L${x0} ${y0}m-4 0a4 4 0 1 0 8 0a4 4 0 1 0 -8 0`);
    series.forEach(({ points, scale: [min, max, bottom, top, logarithmic] }, index) => {
      if (points.length === 0) return;
      const scaled = min + ((bottom - nearest(points, x)[1]) / (bottom - top)) * (max - min);
      const value = logarithmic ? 10 ** scaled - 1 : scaled;
      outputs[index].textContent = `${value.toFixed(2)} at ${t.toFixed(2)} s`;
    });
  });
}
