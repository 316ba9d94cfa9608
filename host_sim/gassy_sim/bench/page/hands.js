// The buttons under the cow, and her state in words.

import { $, html, onChange, setText, splatIcon } from "./dom.js";
import { act, send } from "./link.js";

const CARD = "blocked_chute";

export function hands({ chamber_splats, splat_names }) {
  let open = {};
  for (const door of ["chamber", "flap"]) {
    $(door).onclick = $(`${door}-door`).onclick = () => act(open[door] ? "shut" : "open", door);
  }
  $("lift").onclick = () => send("lift");
  $("hold").onclick = () => send("hold");
  $("jam").onclick = () => send("unjam");
  $("unjam").onclick = () => {
    send("unjam");
    // This button is about to be disabled, which would drop the keyboard's focus.
    if (document.activeElement === $("unjam")) $("flap-door").focus();
  };
  $("fill-count").max = $("fill-count").value = chamber_splats;
  $("filling").onsubmit = (event) => {
    event.preventDefault();
    const [count, colour] = [$("fill-count").valueAsNumber, $("fill-colour").value];
    act("fill", count && colour ? `${colour} `.repeat(count) : count);
  };

  // What `gassy setup` asks of a builder. The ticks follow the toy.
  $("fill-colour").append(...Object.keys(splat_names).map((colour) => html("option", {}, colour)));
  $("prop").onclick = (event) => {
    event.preventDefault();
    send($("prop").checked ? "prop" : "unprop");
  };
  $("card").onclick = (event) => {
    event.preventDefault();
    act($("card").checked ? "fault" : "fix", CARD);
  };

  const drawTally = onChange((table) => {
    const count = ([colour, name]) => html("span", {}, splatIcon(colour), `${table[colour] ?? 0} ${name}`);
    $("tally").replaceChildren(...Object.entries(splat_names).map(count));
  });
  const drawChecks = onChange((checks, remedies) => {
    const chip = ([part, result]) =>
      html("li", { class: result, title: remedies[part] }, `${part}: ${result}`);
    $("checks").replaceChildren(...Object.entries(checks).map(chip));
  });

  return ({ cow, advice, setup }) => {
    if (setup) $("builder").hidden = $("fill-colour").hidden = !setup.serial;
    $("prop").checked = cow.propped;
    $("card").checked = CARD in cow.faults;
    open = cow.open;
    setText($("chamber-door"), open.chamber ? "Put chamber back" : "Take chamber out");
    setText($("flap-door"), open.flap ? "Shut flap" : "Open flap");
    $("fill").disabled = $("fill-count").disabled = $("fill-colour").disabled = !open.chamber;
    $("unjam").disabled = !open.flap || !cow.obstructed;
    setText($("status"), advice.text);
    drawTally(cow.tally);
    drawChecks(cow.checks, cow.remedies);
  };
}
