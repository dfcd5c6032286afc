// Builds a decision from clicks. A click selects; only a plain move is made by one, and all else waits to be confirmed.

import { ask, Refusal } from "./ask.js";
import * as board from "./board.js";
import { isAmong, isSame } from "./elements.js";
import { labelOf } from "./muster.js";
import { send, session } from "./session.js";

export const choice = {
  menu: null, // what may be done with the selection
  earlier: [], // the menus that Back returns to
  together: [], // a selection of several, which move as one
  reach: {}, // how many of those can go to each sector
  proposals: [], // what waits to be confirmed: the first, or else one of the others
  instead: [], // what the last click would have done, had it not selected
  muster: null, // a group of troops that is being chosen: the menu's group, and a count of each kind
  way: null, // a route that is being clicked: the menu's group, its waypoints, and the server's answer
  fanned: null, // the sector whose stack is spread out
  remarks: [],
  cards: [],
};

let lastDecision = "";

export function restart() {
  const menu = session.at === null ? session.live.menu : null;
  Object.assign(choice, { menu, earlier: [], fanned: null });
  forget();
}

function forget() {
  Object.assign(choice, { together: [], reach: {}, proposals: [], instead: [], remarks: [], cards: [] });
  Object.assign(choice, { muster: null, way: null });
}

export async function back(revision) {
  if (choice.way?.via.length) return steer(choice.way.via.slice(0, -1), revision);
  if (choice.way) return void (choice.way = null);
  if (choice.muster && !choice.muster.group.is_last && choice.proposals.length) return propose();
  if (!choice.proposals.length || choice.muster)
    Object.assign(choice, { menu: choice.earlier.pop() ?? choice.menu, fanned: null });
  forget();
  if (!choice.earlier.length) await openMuster(revision);
}

export const selection = () => ({
  picked: choice.menu?.prompt.picked ?? [],
  action: choice.menu?.action ?? null,
});

export async function select(picked, action, revision) {
  const menu = await ask("menu", { picked, action, revision });
  const shorter = [...choice.earlier, choice.menu].filter(
    (one, at) => !at || one.prompt.picked.length < picked.length,
  );
  forget();
  Object.assign(choice, { menu, earlier: shorter });
  await openMuster(revision);
}

// Where nothing is left to choose but how many go, the likeliest numbers are filled in.
async function openMuster(revision) {
  const [group, other] = choice.menu?.prompt.groups ?? [];
  if (group?.muster && !other) await muster(group, null, revision);
}

export async function muster(group, wanted, revision) {
  const counts = wanted ?? group.muster.troops.map(({ usual }) => usual);
  const label = labelOf(group.muster, counts);
  propose();
  choice.muster = { group, counts };
  if (!group.is_last) {
    const picked = [...selection().picked.slice(0, group.earlier.length), [group.kind, label]];
    const menu = await ask("menu", { picked, action: group.action, revision });
    Object.assign(choice, { menu, earlier: choice.earlier.length ? choice.earlier : [choice.menu] });
    choice.remarks = [menu.why_not];
    return;
  }
  try {
    const proposal = await proposalOf({ action: group.action, arguments: [...group.earlier, label] });
    if (choice.muster?.counts === counts) propose(proposal);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    choice.remarks = counts.some(Boolean) ? [error.message] : [];
  }
}

export const steerable = () => choice.menu?.prompt.groups.find(({ is_steered }) => is_steered);

// A waypoint that no move can pass is refused, and the way stays as it was.
export async function steer(via, revision, group = choice.way?.group ?? steerable()) {
  const goals = group.options.map(({ name }) => name);
  const found = via.length
    ? await ask("way", { action: group.action, arguments: group.earlier, via, revision })
    : { route: [], reach: goals };
  propose();
  Object.assign(choice, { way: { ...found, group, via }, fanned: null });
}

export async function followWay(revision) {
  const { decision, via } = choice.way;
  if (choice.together.length) await moveTogether(via.at(-1), revision, decision.via);
  else await confirm(choice.way, revision);
}

export async function selectTogether(things, revision) {
  if (!things.length) return restart();
  await select([things[0]], null, revision);
  if (things.length < 2) return;
  const { reach, words } = await ask("together", { things, revision });
  Object.assign(choice, {
    together: things,
    reach,
    menu: { ...choice.menu, prompt: { ...choice.menu.prompt, words } },
  });
}

const isPlacing = () => selection().picked.length === 1 && !board.find(selection().picked[0]);

// In a set-up the next piece is always in hand. Elsewhere it is once another has come on by the same action.
export async function takeUpNext(placedBy) {
  const { next_to_place: next, revision } = session.live;
  await openMuster(revision).catch(unlessRefused);
  if (!choice.menu || choice.muster || selection().picked.length) return;
  const group = choice.menu.prompt.groups.find(({ action, is_last }) => action === placedBy && !is_last);
  const waiting = group?.options.find(({ name, refusal }) => !refusal && !board.find([group.kind, name]));
  if (!next && !waiting) return;
  await select([next ?? [group.kind, waiting.name]], next ? null : placedBy, revision).catch(unlessRefused);
}

// If the game has moved on meanwhile, its new state is on the way.
function unlessRefused(error) {
  if (!(error instanceof Refusal)) throw error;
}

export async function confirm({ decision, preview: { is_plain_move: isPlain } }, revision) {
  lastDecision = JSON.stringify(decision);
  await send(
    "decide",
    { ...decision, revision },
    { isPlain, placedBy: isPlain && isPlacing() && decision.action },
  );
}

async function proposalOf(decision, thing) {
  return { decision, thing, preview: (await ask("about", { decision })).preview };
}

export function propose(...proposals) {
  Object.assign(choice, { proposals, instead: [], remarks: [], cards: [] });
}

export function decisionOf(group, option) {
  if (option && !group.is_last) return null;
  return { action: group.action, arguments: option ? [...group.earlier, option.name] : group.earlier };
}

// A button bears the name of what it does. That is enough to say yes or no, to end a choice of dice or cards, or to do the same again for nothing.
export async function press(group, option, revision) {
  if (group.muster) return muster(group, null, revision);
  const [decision, thing] = [decisionOf(group, option), option && [group.kind, option.name]];
  if (!decision)
    return select([...selection().picked.slice(0, group.earlier.length), thing], group.action, revision);
  const proposal = await proposalOf(decision, thing);
  const isAgain =
    !decision.arguments.length &&
    !group.ends_phase &&
    !group.price &&
    lastDecision === JSON.stringify(decision);
  const endsPicking =
    option?.is_end && choice.menu.prompt.so_far.length > 0 && !proposal.preview.involved.length;
  if (proposal.preview.is_plain_move || isAgain || endsPicking || group.kind === "bool")
    await confirm(proposal, revision);
  else propose(proposal);
}

export async function hint() {
  const { decision, things, reason } = await ask("hint");
  restart();
  propose({ ...(await proposalOf(decision)), things, hint: `Hint. ${reason}` });
}

async function moveTogether(sector, revision, via = []) {
  const request = { things: choice.together, sector, via, revision };
  const state = await send("move_together", request, { isPlain: true });
  choice.remarks = state?.left_behind ?? [];
}

// As the first of the selection would go there, or if it cannot, as it would go anywhere.
function isPlainGoal(sector) {
  const { prompt, plain } = choice.menu;
  const goals = Object.values(plain).flat();
  const isOffered = prompt.groups.some(
    ({ kind, options }) => kind === "sector" && options.some(({ name }) => name === sector),
  );
  return isOffered ? goals.includes(sector) : goals.length > 0;
}

// `things` are all that are under the pointer, nearest first.
export async function click(things, revision, { isAdding = false, isInFan = false } = {}) {
  const [thing, { picked }] = [things[0], selection()];
  const sector = things.find(([kind]) => kind === "sector")?.[1];
  const selected = choice.together.length ? choice.together : picked;
  if (isAmong(thing, choice.menu?.prompt.so_far ?? [])) {
    // The last pick waits to be confirmed, and should stay picked.
    const last = choice.proposals[0]?.thing;
    await send("unpick", { name: thing[1], revision }, { isPlain: true });
    return last && click([last], session.live.revision);
  }
  if (choice.way?.preview?.is_plain_move && sector === choice.way.via.at(-1)) return followWay(revision);
  if (sector && (choice.way || (isAdding && thing[0] === "sector" && steerable())))
    return sector === choice.way?.via.at(-1)
      ? undefined
      : steer([...(choice.way?.via ?? []), sector], revision);
  if (choice.proposals.some((one) => isSame(one.thing, thing))) return back(revision);
  if ((isAdding || (isInFan && choice.together.length)) && selected.length && thing[0] === selected[0][0]) {
    const others = selected.filter((one) => !isSame(one, thing));
    return selectTogether(others.length < selected.length ? others : [...others, thing], revision);
  }
  if (choice.earlier.length && isSame(picked.at(-1), thing)) return isInFan ? undefined : back(revision);

  const { cards, meanings, why_not } = await ask("about", { things, ...selection(), at: session.at });
  const selecting = meanings.find(({ decision }) => !decision);
  const whole = meanings.filter(({ decision }) => decision).map((one) => ({ ...one, thing }));
  const isReached = choice.together.length > 0 && Object.hasOwn(choice.reach, sector);
  const { together } = choice;
  const offerAsOne = async () =>
    isReached
      ? [{ sector, together, title: (await ask("together", { things: together, sector, revision })).words }]
      : [];
  // A click on a counter may be meant for the counter, so it moves nothing that is already on the map.
  const isOnCounter = thing[0] !== "sector" && Boolean(board.find(thing)?.dataset.at);
  const isSure = (one) => one.preview.is_plain_move && (!isOnCounter || one.action === null || isPlacing());
  if (!isInFan) choice.fanned = isOnCounter ? sector : null;
  if (selecting) {
    const instead = together.length ? await offerAsOne() : whole.filter((one) => one.picked.length > 1);
    await select(selecting.picked, selecting.picked.length > 1 ? selection().action : null, revision);
    // Such as the rules' own move of the whole stack, which a click on its top counter would never reach.
    const others = meanings.filter(
      (one) => !one.decision && !isSame(one.picked.at(-1), selecting.picked.at(-1)),
    );
    choice.instead = [...instead, ...others.filter((one) => one.picked.length === 1)];
  } else if (isReached && !isOnCounter && isPlainGoal(sector)) await moveTogether(sector, revision);
  else if (together.length) Object.assign(choice, { instead: await offerAsOne(), remarks: [why_not], cards });
  else if (whole.length === 1 && isSure(whole[0])) await confirm(whole[0], revision);
  else if (whole.length) propose(...whole);
  else
    Object.assign(choice, {
      proposals: choice.muster ? choice.proposals : [],
      instead: [],
      remarks: [why_not],
      cards,
    });
}

export async function doInstead(one, revision) {
  if (one.together) {
    choice.together = one.together;
    await moveTogether(one.sector, revision);
  } else if (!one.decision) await select(one.picked, one.action, revision);
  else if (one.preview.is_plain_move) await confirm(one, revision);
  else propose(one);
}
