// The upper half of each court card. The card's centre is the origin, and heads look to the right.
import { draw, group, mirrored, move, pip, ring } from "./shapes.js";

const FACE =
  draw("skin", "M-17-96V-73C-17-60-7-50 2-50S18-61 18-73V-96Z") +
  draw("blush", ring(-7, -67, 4.5) + ring(13, -67, 3.5)) +
  draw("line", "M-12-81Q-6-85 0-82M16-82Q11-85 6-81L8-67 3-66");
const OPEN_EYES =
  draw("line", "M-11-76Q-6-80-1-76M8-76Q12-80 16-76") + draw("ink", ring(-5, -76, 2.1) + ring(12, -76, 2));
const LOWERED_EYES = draw("ink", "M-12-78Q-6-74 0-77-6-70-12-78M8-77Q12-74 17-78 13-70 8-77");
const LIPS = draw("lips", "M-2-60 3-62 4-61 6-62 10-60Q4-54-2-60");
const PROFILE =
  draw("skin", "M-14-96H16Q18-86 17-80L23-68 18-66Q19-62 17-60C19-49 8-49-4-55L-14-64Z") +
  draw("blush", ring(5, -67, 5)) +
  draw("line", "M3-83Q9-86 15-83M4-77Q9-80 13-77M17-61 11-62") +
  draw("ink", ring(10, -76, 2));
const NECK = draw("skin", "M-9-60V-48L-20-43 0-20 20-43 9-48V-60Z");

/** @type {Record<string, string>} */
const BEARDS = {
  S: "M-18-76Q-13-62 4-65 15-63 19-74C22-54 12-38 3-24-10-36-22-54-18-76",
  H: "M-18-76Q-13-62 4-65 15-63 19-74C27-50 16-33 2-33S-26-50-18-76",
  D: "M-7-58 4-64 14-58Q13-44 5-34-6-44-7-58",
  C: "M-18-76Q-13-62 4-65 15-63 19-74 25-48 14-30L3-38-8-30Q-24-48-18-76",
};

/** @type {Record<string, string>} */
const CROWNS = {
  S: "M-20-91-27-119-13-106 0-124 13-106 27-119 20-91Z",
  H: "M-20-91-27-116Q-10-98 0-122 10-98 27-116L20-91Z",
  D: "M-20-91-27-114-17-106-13-119-6-107 0-124 6-107 13-119 17-106 27-114 20-91Z",
  C: "M-20-91-25-117H-15L-13-107H-6V-121H6V-107H13L15-117H25L20-91Z",
};

/** What each figure holds, drawn upward from the hand. */
const SWORD =
  draw("white", "M-5-14V-84L0-97 5-84V-14Z") +
  draw("line", "M0-18V-80") +
  draw("gold", `M-14-18Q0-13 14-18V-12Q0-7-14-12Z${ring(0, 12, 4)}`);
const STAFF = draw("gold", "M-2 22V-78H2V22Z");
const AXE = STAFF + draw("white", "M-4-78 0-98 4-78ZM2-72Q10-72 14-80 24-64 14-48 10-57 2-57ZM-2-70-13-65-2-60Z");
const SCEPTRE =
  STAFF + draw("gold", `M0-97 5-88 0-80-5-88ZM-7-63H7V-58H-7Z${ring(0, -73, 10)}`) + draw("robe", ring(0, -73, 5));
const STEM =
  draw("leaf", "M-1 18V-50H1V18Z") + draw("leaf", "M-1-14Q0-32 15-34 14-18-1-14M-1-26Q-13-28-13-42-2-40-1-26");
const ROSE =
  STEM +
  draw("red", "M-4-68C-4-79 12-77 10-66 21-65 17-50 9-52 8-41-7-43-7-52-18-52-16-69-4-68") +
  draw("gold", ring(1, -59, 4));
const LILY =
  STEM +
  draw("white", "M0-48C-12-60-5-72 0-80 5-72 12-60 0-48") +
  mirrored(draw("gold", "M0-46Q-1-68 15-69 9-62 9-55T0-46"));
const CLOVER = STEM + group("leaf", pip("C", 0, -62, 0.9));
const PENNANT = STAFF + draw("red", "M2-76Q12-80 24-72L14-64 24-54Q12-58 2-54Z") + draw("white", "M-4-78 0-96 4-78Z");
const LEAF =
  draw("leaf", "M0-16C-18-40-8-70 6-88 10-66 20-40 0-16") +
  draw("line", "M0 16Q0-40 4-70M1-34 9-46M1-34-6-46M2-48 9-59M2-48-4-59");

/** @type {Record<string, string>} */
const HELD = {
  KS: SWORD,
  KH: SWORD,
  KD: AXE,
  KC: SCEPTRE,
  QS: SCEPTRE,
  QH: ROSE,
  QD: LILY,
  QC: CLOVER,
  JS: AXE,
  JH: LEAF,
  JD: SWORD,
  JC: PENNANT,
};

const ROBE = draw("robe", "M-56 0C-56-32-46-42-16-49H16C46-42 56-32 56 0");
const HAND =
  draw("trim", "M-30 25Q-28 4-10-4L-2 11Q-5 19-7 25Z") +
  draw("white", "M-14-3-6-7 1 9-6 14Z") +
  draw("skin", "M-7-4Q-4-10 4-8 8-7 7-3 9 0 7 2 8 8 2 8-8 9-7-4") +
  draw("line", "M1-3H7M1 2H7");

/** @param {string} suit */
function king(suit) {
  const ermine =
    draw("white", "M14-50 38-45Q30-24 32 0H15Z") + draw("ink", "M27-41l2 7h-4zM22-27l2 7h-4zM25-13l2 7h-4z");
  return {
    body:
      draw("trim", "M-16-48H16V0H-16Z") +
      mirrored(ermine + group("brass", pip(suit, 42, -28, 0.26) + pip(suit, 41, -13, 0.26))),
    head:
      mirrored(
        draw("hair", "M0-96H20C28-84 22-72 28-64 34-52 18-46 10-54H0Z") + draw("line", "M21-84Q21-72 24-64T21-54"),
      ) +
      FACE +
      OPEN_EYES +
      draw("hair", BEARDS[suit]) +
      draw("line", suit === "D" ? "M4-51V-43" : "M-6-54Q-6-48-3-44M3-52V-40M12-54Q12-48 9-44") +
      LIPS +
      draw("hair", "M4-66Q-4-67-12-58-2-56 4-62 10-56 18-59 12-67 4-66") +
      draw("robe", "M-20-96C-24-122 24-122 20-96Z") +
      draw("gold", CROWNS[suit]) +
      draw("gold", "M-22-98Q0-103 22-98L21-89Q0-94-21-89Z") +
      draw("lips", ring(-12, -95, 2) + ring(0, -96, 2.5) + ring(12, -95, 2)),
  };
}

/** @param {string} suit */
function queen(suit) {
  const veil = draw("trim", "M0-104C36-104 30-72 38-52Q42-42 32-42L0-40Z");
  const tresses = draw("hair", "M0-101C30-101 24-76 27-64S30-44 18-44H0Z") + draw("line", "M20-74Q18-64 22-56T21-48");
  return {
    body:
      mirrored(veil + tresses) +
      draw("trim", "M-26-42H26L18 0H-18Z") +
      NECK +
      mirrored(
        draw("gold", "M19-46 29-45Q24-22 0-14V-23Q16-29 19-46") +
          draw("thread", "M33-43Q30-20 12-12") +
          group("brass", pip(suit, 40, -27, 0.28) + pip(suit, 30, -13, 0.24)),
      ) +
      draw("beads", "M-10-45Q0-32 10-45"),
    head:
      FACE +
      ("HC".includes(suit) ? LOWERED_EYES : OPEN_EYES) +
      LIPS +
      draw("hair", "M3-94Q-4-84-18-80C-26-108 26-108 19-80Q9-85 3-94") +
      draw("gold", ring(-18, -63, 3)) +
      move("translate(0 -27)scale(.78)", draw("gold", CROWNS[suit]) + draw("lips", ring(0, -101, 4))),
  };
}

/** @param {string} suit */
function jack(suit) {
  const inProfile = "SH".includes(suit);
  return {
    body:
      NECK +
      draw("trim", "M-28-45 0-38 28-45 22 0H-22Z") +
      draw("beads", "M0-32V-12") +
      mirrored(
        draw("gold", "M26-46 35-43 29 0H21Z") +
          draw("thread", "M41-37 37-2M47-31 45-2") +
          draw("white", "M0-42 11-53 22-46 12-32Z"),
      ),
    head:
      (inProfile
        ? PROFILE
        : draw("hair", "M0-96H19C23-80 30-58 19-56H0Z") + FACE + OPEN_EYES + draw("line", "M-2-60Q4-57 9-61")) +
      draw("hair", `M12-94Q0-86${inProfile ? "-4-84C-2-70 0-54-16-54" : "-13-85C-14-70-8-55-20-55"}S-24-74-21-94Z`) +
      draw("white", "M8-100C8-122-18-130-40-110L-30-112-31-108-20-109Q-10-106-2-98Z") +
      draw("line", "M2-104Q-6-120-26-116") +
      draw("robe", "M-21-90C-38-98-20-110 4-112 30-114 34-100 19-92Z") +
      draw("gold", `M-22-94Q0-101 20-97V-90Q0-94-21-87Z${ring(-4, -101, 4)}`),
  };
}

/** @type {Record<string, typeof king>} */
const FIGURES = { J: jack, Q: queen, K: king };

/** @param {string} rank J, Q or K @param {string} suit */
export function courtHalf(rank, suit) {
  const { body, head } = FIGURES[rank](suit);
  const facing = "SD".includes(suit) ? -1 : 1;
  return (
    draw("halo", ring(0, -80, 43)) +
    ROBE +
    body +
    move(`translate(0 2)scale(${1.06 * facing} 1.04)`, head) +
    move("translate(63 -29)", HELD[rank + suit] + HAND)
  );
}

/** The belt and clasp that join the two halves. @param {string} suit */
export const belt = (suit) =>
  draw("gold", "M-56-4H56V4H-56Z") +
  mirrored(draw("ink", "M22 0l4-2 4 2-4 2zm11 0 4-2 4 2-4 2zm11 0 4-2 4 2-4 2z")) +
  draw("gold", ring(0, 0, 16)) +
  draw("white", ring(0, 0, 13)) +
  pip(suit, 0, 0, 0.46);
