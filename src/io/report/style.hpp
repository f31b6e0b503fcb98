#pragma once

#include <string_view>

namespace upwell::io {

/// A report's CSS.
inline constexpr std::string_view style_sheet = R"css(
:root { color-scheme: light dark; --page: #f3f5f8; --card: #fff; --text: #18212b; --soft: #586575; --rule: #e2e7ed;
  --good: #0b7a53; --warn: #9a5b00; --bad: #c0271d;
  --c0: #0072b2; --c1: #d55e00; --c2: #009e73; --c3: #c466a0; --c4: #c79100; --c5: #4aa9dd }
@media screen and (prefers-color-scheme: dark) {
  :root { --page: #0f141a; --card: #19212a; --text: #e5ebf1; --soft: #9aa8b7; --rule: #2b3642;
    --good: #4fd1a0; --warn: #f0b350; --bad: #ff8a80;
    --c0: #4aa8f0; --c1: #f58a45; --c2: #3cc99c; --c3: #e394c2; --c4: #ead55a; --c5: #b5e3f7 } }
* { box-sizing: border-box }
body { margin: 0 auto; padding: 2rem clamp(.75rem, 3vw, 2rem) 3rem; max-width: 76rem; background: var(--page);
  color: var(--text); font: 15px/1.45 system-ui, "Segoe UI", "Liberation Sans", sans-serif; overflow-wrap: anywhere }
h1 { display: inline; margin: 0 .5rem 0 0; font-size: 2rem; line-height: 1.2; vertical-align: middle }
h2 { margin: 2.25rem 0 .75rem; font-size: 1.25rem; break-after: avoid }
h3 { margin: 0; font-size: 1rem }
p { margin: .5rem 0 .9rem; color: var(--soft) }
small, figcaption span { margin-left: .25em; color: var(--soft); font-size: .875rem; font-weight: 400; white-space: nowrap }
nav { display: flex; flex-wrap: wrap; gap: .25rem 1.1rem; margin-top: 1rem }
a { color: var(--c0); text-decoration: none }
a:hover { text-decoration: underline }
.badge { padding: .15rem .7rem; border: 1.5px solid; border-radius: 1rem; font-weight: 600; white-space: nowrap;
  vertical-align: middle }
.good { color: var(--good) } .warn { color: var(--warn) } .bad { color: var(--bad) }
.card { min-width: 0; margin: 0; padding: .9rem 1rem; border: 1px solid var(--rule); border-radius: .6rem;
  background: var(--card); break-inside: avoid }
.facts, .stills, .charts { display: grid; gap: .75rem; margin: 0 }
.facts { grid-template-columns: repeat(6, 1fr) }
.stills { grid-template-columns: repeat(3, 1fr) }
.charts { grid-template-columns: 1fr 1fr }
.charts > :last-child:nth-child(odd) { grid-column: 1 / -1 }
@media (max-width: 62rem) {
  .facts { grid-template-columns: repeat(3, 1fr) } .stills { grid-template-columns: 1fr 1fr } }
@media (max-width: 42rem) {
  .facts { grid-template-columns: 1fr 1fr } .stills, .charts { grid-template-columns: 1fr } }
dt, dd + dd { color: var(--soft); font-size: .85rem }
dd { margin: 0 }
dt + dd { font-size: 1.35rem; font-weight: 600 }
.warnings { padding-left: 2rem; border-left: 4px solid var(--warn); white-space: pre-line }
.warnings li + li { margin-top: .4rem }
.still { padding: 0; overflow: hidden }
.still img, .sketch { display: block; width: 100%; max-height: 24rem; object-fit: contain }
.still figcaption { padding: .45rem .8rem }
.sketch { padding: .8rem .8rem 0; overflow: visible }
.sketch rect { fill: var(--page); stroke: var(--soft); vector-effect: non-scaling-stroke }
.liquid { fill: var(--c0); fill-opacity: .2 }
.solid + .liquid { fill-opacity: .4 }
.solid { fill: var(--soft) }
.plot { position: relative; height: 11.5rem; margin: 1.1rem .7rem 2.7rem 3rem; color: var(--soft); font-size: .75rem }
.plot svg { display: block; width: 100%; height: 100%; overflow: visible }
.plot path { fill: none; vector-effect: non-scaling-stroke }
.plot span { position: absolute; white-space: nowrap; font-variant-numeric: tabular-nums }
.y { right: calc(100% + .45rem); transform: translateY(50%) }
.x { top: calc(100% + .3rem); transform: translateX(-50%) }
.axis { top: calc(100% + 1.35rem); left: 50%; transform: translateX(-50%) }
.grid { stroke: var(--rule) }
.zero { stroke: var(--soft); stroke-opacity: .6 }
.level { color: var(--soft); stroke: var(--soft); stroke-dasharray: 5 4 }
.line { stroke: currentColor; stroke-width: 1.6; stroke-linejoin: round; stroke-linecap: round }
.dot { stroke-width: 7 }
.c0 { color: var(--c0) } .c1 { color: var(--c1) } .c2 { color: var(--c2) }
.c3 { color: var(--c3) } .c4 { color: var(--c4) } .c5 { color: var(--c5) }
.legend { display: flex; flex-wrap: wrap; gap: .15rem 1.1rem; margin: 0; padding: 0; list-style: none; font-size: .85rem }
.legend i { display: inline-block; width: .9rem; margin-right: .4rem; border-top: 3px solid; vertical-align: middle }
.legend .level { border-top: 2px dashed }
.legend bdi { margin-right: .4rem }
.legend span { color: var(--soft); white-space: nowrap }
details.card { margin-top: .75rem }
summary { font-weight: 600; cursor: pointer }
.scroll, pre { margin: .5rem 0 0; overflow-x: auto }
table { width: 100%; border-collapse: collapse; font-size: .9rem; font-variant-numeric: tabular-nums }
th, td { padding: .3rem 0 .3rem 1rem; font-weight: 400; text-align: right; white-space: nowrap }
th:first-child { min-width: 6rem; padding-left: 0; text-align: left; white-space: normal }
.scroll tr + tr { border-top: 1px solid var(--rule) }
.scroll tr:first-child, .stages td:last-child { color: var(--soft) }
.stages th:first-child { white-space: nowrap }
.stages td { padding-left: .6rem }
@media (max-width: 42rem) {
  table { font-size: .8rem } th, td { padding-left: .5rem } th:first-child { min-width: 4rem } }
.bar { width: 100% }
.bar i { display: block; min-width: 1px; height: .8rem; border-radius: 2px; background: var(--c0); print-color-adjust: exact }
)css";

}  // namespace upwell::io
