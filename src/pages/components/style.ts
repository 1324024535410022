const THEME = `
:root {
  color-scheme: light dark;
  --page: #f4f5f7; --card: #fff; --text: #1b2230; --muted: #5a6577; --line: #dde1e8; --band: #dfe5ee;
  --inner-band: #bdc8d9; --data: #2563c9; --good: #14794a; --bad: #cc2936; --warn: #9a6200;
  --series-0: var(--data); --series-1: #d9730d; --series-2: #0e9384; --series-3: #9b4dca; --series-4: #c2417f;
  --series-5: #6b7686;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    --page: #0f131a; --card: #181e28; --text: #e6eaf1; --muted: #9ba7ba; --line: #2b3443; --band: #303b4d;
    --inner-band: #48576f; --data: #6ea8ff; --good: #4fcf8f; --bad: #ff7079; --warn: #f0b84d;
    --series-1: #ffa657; --series-2: #3fd0bd; --series-3: #c99bf5; --series-4: #ff8fc2; --series-5: #a7b1c0;
  }
}
.good { --tone: var(--good); } .bad { --tone: var(--bad); } .warn { --tone: var(--warn); } .plain { --tone: var(--muted); }`;

const LAYOUT = `
* { box-sizing: border-box; margin: 0; min-width: 0; }
body {
  max-width: 1164px; margin: auto; padding: 24px 20px 48px; background: var(--page); color: var(--text);
  font: 15px/1.5 system-ui, sans-serif; overflow-wrap: break-word; -webkit-text-size-adjust: 100%;
}
a { color: var(--data); }
h1 { font-size: 26px; line-height: 1.25; margin: 2px 0 16px; }
h2 { font-size: 17px; }
h3 { font-size: 13px; }
ul { padding-left: 20px; }
.kind, .muted, th, dt { color: var(--muted); }
.muted { font-size: 13.5px; }
main { display: grid; grid-template-columns: 1fr 1fr; gap: 16px; }
section {
  display: flex; flex-direction: column; gap: 10px; padding: 18px 20px;
  background: var(--card); border: 1px solid var(--line); border-radius: 10px; break-inside: avoid;
}
.full, .banner { grid-column: 1 / -1; }
.heading { display: flex; flex-wrap: wrap; gap: 4px 10px; align-items: center; justify-content: space-between; }
.banner { border-color: var(--tone); background: color-mix(in srgb, var(--tone) 7%, var(--card)); }
.banner h2 { color: var(--tone); font-size: 30px; line-height: 1.1; }
.lead { font-size: 19px; line-height: 1.4; }
.finding { font-weight: 600; } .finding.bad { color: var(--bad); }
.badge {
  flex: none; padding: 1px 9px; border-radius: 99px; font-size: 12.5px; font-weight: 600; white-space: nowrap;
  color: var(--tone); background: color-mix(in srgb, var(--tone) 13%, var(--card));
}
dl { display: flex; flex-wrap: wrap; gap: 10px 36px; }
dt { font-size: 13px; } dd { font-weight: 600; }
table { width: 100%; border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums; }
th, td { padding: 6px 16px 6px 0; text-align: left; vertical-align: baseline; }
th { font-size: 13px; font-weight: 400; } td { max-width: 20em; border-top: 1px solid var(--line); }
td:last-child { max-width: none; padding-right: 0; overflow-wrap: anywhere; }
summary { cursor: pointer; color: var(--data); font-size: 14px; }
time, .unbroken { white-space: nowrap; }
.name { display: inline-block; width: max-content; max-width: 12em; }`;

const PICTURES = `
svg { display: block; width: 100%; height: auto; overflow: visible; font: 12px system-ui, sans-serif; color: var(--muted); }
svg.phone { display: none; }
.bitmap { display: block; width: 100%; margin: 0 auto; image-rendering: pixelated; outline: 1px solid var(--line); }
.pair { display: grid; grid-template-columns: 1fr 1fr; gap: 16px 40px; }
.stack { display: flex; flex-direction: column; gap: 10px; }
.tiles { display: grid; grid-template-columns: repeat(auto-fill, minmax(190px, 1fr)); gap: 20px 24px; }
.tiles > div { display: grid; grid-row: span 3; grid-template-rows: subgrid; gap: 2px; }
.tiles h3 { align-self: end; } .tiles p { font-size: 12px; }
.legend { display: flex; flex-wrap: wrap; gap: 2px 16px; font-size: 13px; color: var(--muted); }
.legend i { display: inline-block; width: 11px; height: 11px; margin-right: 6px; border-radius: 3px; vertical-align: -1px; }
.layers { display: flex; gap: 3px; } .layers i { flex: 1; height: 14px; border-radius: 3px; background: var(--tone); }`;

/** A table's rows become short stacks, each cell under its own heading, so that nothing scrolls sideways. */
const NARROW = `
@media screen and (max-width: 900px) {
  main, .pair { grid-template-columns: 1fr; }
  thead { display: none; }
  tr { display: flex; flex-wrap: wrap; gap: 2px 12px; padding: 8px 0; border-top: 1px solid var(--line); }
  td { max-width: none; padding: 0; border: 0; overflow-wrap: anywhere; } td:empty { display: none; }
  td:first-child { font-weight: 600; } td:last-child { flex-basis: 100%; }
  td + td::before { content: attr(data-heading) " "; color: var(--muted); font-size: 12.5px; }
  svg.full-width { display: none; }
}
@media print, (min-width: 901px) { svg.full-width ~ svg { display: none; } }
@media screen and (max-width: 520px) {
  body { padding: 16px 10px 32px; } section { padding: 14px; } main { gap: 10px; }
  h1 { font-size: 21px; } .lead { font-size: 17px; }
  svg.half-width { display: none; } svg.phone { display: block; }
  dl, .tiles { display: grid; grid-template-columns: 1fr 1fr; gap: 14px; } .tiles svg { font-size: 16px; } .tiles h3 { font-size: 12px; }
}`;

/** Paper is as narrow as a tablet, but has room for the wide layout in smaller type. */
const PRINT = `
@page { margin: 14mm; }
@media print {
  body { padding: 0; background: none; zoom: 0.75; print-color-adjust: exact; }
  section { box-decoration-break: clone; } tr { break-inside: avoid; } th, td { padding-block: 3px; }
}`;

export const STYLE: string = THEME + LAYOUT + PICTURES + NARROW + PRINT;
