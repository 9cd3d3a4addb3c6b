// The drawn charts. They load after the first paint, since Chart.js is large.

import {
  ArcElement,
  CategoryScale,
  Chart,
  DoughnutController,
  Filler,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
} from "chart.js";
import { direction, locale } from "../lib/i18n.svelte.ts";
import { theme } from "../lib/preferences.svelte.ts";
import type { Part } from "./shares.ts";

Chart.register(
  ArcElement,
  CategoryScale,
  DoughnutController,
  Filler,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
);
Chart.defaults.animation = false;
Chart.defaults.maintainAspectRatio = false;
Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
Chart.defaults.font.size = 11;

/** The outer dates are shifted inwards by half their width, which Chart.js does not allow for. */
const DATE_GAP = 48;

/** A canvas knows nothing of CSS. Reading the theme has a chart drawn again when it changes. */
function colour(token: string) {
  theme();
  return getComputedStyle(document.documentElement).getPropertyValue(`--${token}`).trim();
}

export function line(points: { label: string; count: number }[]) {
  return (canvas: HTMLCanvasElement) => {
    const [rtl, green, color] = [direction() === "rtl", colour("chart-green"), colour("muted")];
    const chart = new Chart(canvas, {
      type: "line",
      data: {
        labels: points.map((point) => point.label),
        datasets: [
          {
            data: points.map((point) => point.count),
            borderColor: green,
            borderWidth: 2,
            backgroundColor: `${green}22`,
            fill: true,
            pointRadius: 0,
            cubicInterpolationMode: "monotone",
          },
        ],
      },
      options: {
        locale: locale.tag,
        interaction: { mode: "index", intersect: false },
        plugins: { tooltip: { rtl, displayColors: false } },
        scales: {
          x: {
            reverse: rtl,
            grid: { display: false },
            border: { display: false },
            ticks: { color, maxTicksLimit: 4, maxRotation: 0, autoSkipPadding: DATE_GAP, align: "inner" },
          },
          y: {
            position: rtl ? "right" : "left",
            beginAtZero: true,
            grid: { color: colour("line"), drawTicks: false },
            border: { display: false },
            ticks: { color, maxTicksLimit: 4, precision: 0, padding: 8 },
          },
        },
      },
    });
    return () => chart.destroy();
  };
}

export function ring(parts: Part[]) {
  return (canvas: HTMLCanvasElement) => {
    const backgroundColor = parts.map((part) => colour(`chart-${part.colour}`));
    const data = parts.map((part) => part.count);
    const chart = new Chart(canvas, {
      type: "doughnut",
      data: { datasets: [{ data, backgroundColor, borderColor: colour("surface"), borderRadius: 3 }] },
      options: { cutout: "74%", events: [] },
    });
    return () => chart.destroy();
  };
}
